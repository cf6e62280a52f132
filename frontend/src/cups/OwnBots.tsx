import { type ReactNode, useMemo } from "react";
import type { Bot } from "#client";
import { CUP_AGE_DAYS, DAY_SECONDS, NEWEST_VERSION, squadOf } from "#rules";
import { useArena } from "../chain/arena.ts";
import { SquadPicker } from "../collection/BotPicker.tsx";
import { useBotsWhere } from "../collection/ownBots.tsx";
import { botsIn } from "../collection/seats.ts";
import { Shop } from "../collection/Shop.tsx";
import { strongestSquads } from "../collection/sorting.ts";
import { lastSecondOfHour } from "../odds/opposition.ts";
import { useSimulation } from "../odds/useSimulation.ts";
import { describeChance } from "../odds/wording.ts";
import { counted } from "../ui/format.ts";
import { Badge, Note } from "../ui/messages.tsx";
import styles from "./Builder.module.css";
import { type BuilderProps, Tactics } from "./Designer.tsx";
import { changeDraft, useDraft } from "./draft.ts";

const NEW_STARTERS = { waiting: [], strangers: [] };

/** A reward that may still be disputed would put its entry out. */
function mayFight({ wins, losses, lockedUntil }: Bot, time: number): boolean {
  return wins + losses > 0 || lockedUntil <= time;
}

function Picker({ league, closesAt, children, bots }: BuilderProps & { readonly bots: readonly Bot[] }): ReactNode {
  const draft = useDraft(league);
  const strongest = useMemo(() => strongestSquads(league, bots, 1).flat(), [league, bots]);
  const isWhole = draft.bots.length === league.squadSize && draft.bots.every((id) => bots.some((bot) => bot.id === id));
  const ids = isWhole ? draft.bots : strongest;
  const squad = botsIn(ids, bots);

  const startedAt = lastSecondOfHour(closesAt);
  const bornAt = startedAt - CUP_AGE_DAYS * DAY_SECONDS;
  const fighters = squad.map(({ id, generation, modules }) => ({ id, generation, modules, bornAt, heat: 0 }));
  const ticket = { squad: squadOf(fighters), tactics: draft.tactics, startedAt };
  // A cup draws lots, even beside an arena that does not.
  const odds = useSimulation("ticket", { rules: league.rules, version: NEWEST_VERSION, ticket, against: NEW_STARTERS });

  return (
    <>
      <small>
        Any of your bots can fight, even one that is resting. A cup gives it no heat and no record, and does not lock
        it.
      </small>
      <SquadPicker
        bots={bots}
        picked={ids}
        size={league.squadSize}
        statusOf={() => <Badge>Can enter</Badge>}
        onChange={(picked) => changeDraft(league, { bots: picked })}
      />
      <Tactics league={league} closesAt={closesAt} value={draft.tactics} />
      <p className={styles.odds} role="group" aria-label="The Lab's advice" aria-busy={odds.pending}>
        <strong>{odds.answer ? describeChance(odds.answer) : "…"}</strong>{" "}
        <small>{odds.error ?? "to win a battle of four against new starters"}</small>
      </p>
      {children({ squad, tactics: draft.tactics })}
    </>
  );
}

/** Picks a lineup from the whole garage, so that no request tells which bots were picked. */
export function OwnBots({ bots: owned, ...props }: BuilderProps & { readonly bots: readonly Bot[] }): ReactNode {
  const { time } = useArena();
  const bots = useBotsWhere(owned, (bot) => mayFight(bot, time));
  const { squadSize } = props.league;
  if (bots.length >= squadSize) return <Picker {...props} bots={bots} />;
  return (
    <>
      <Note tone="warning">
        <strong>You need {counted(squadSize, "bot")} of your own.</strong> You have {bots.length} that can enter. A
        reward can once its battle is final.
      </Note>
      <Shop />
    </>
  );
}
