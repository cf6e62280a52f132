import { type ReactNode, useMemo, useState } from "react";
import type { Address } from "viem";
import type { Bot } from "#client";
import { CUP_AGE_DAYS, DAY_SECONDS, type Fighter, isWar, type League, warRatingsOf } from "#rules";
import { useArena } from "../chain/arena.ts";
import { useGarage } from "../chain/bots.ts";
import { Loaded } from "../chain/states.tsx";
import { BotPicker } from "../collection/BotPicker.tsx";
import { withSeated } from "../collection/seats.ts";
import { Shop } from "../collection/Shop.tsx";
import { sorted } from "../collection/sorting.ts";
import { useBotsWhere } from "../collection/useBotsWhere.ts";
import { lastSecondOfHour } from "../odds/opposition.ts";
import { useSimulation } from "../odds/useSimulation.ts";
import { describeChance } from "../odds/wording.ts";
import { Tabs } from "../ui/controls.tsx";
import { counted } from "../ui/format.ts";
import { Badge, Note } from "../ui/messages.tsx";
import { Pager } from "../ui/Pager.tsx";
import styles from "./Builder.module.css";
import { type BuilderProps, Tactics } from "./Designer.tsx";
import { changeDraft, useDraft } from "./draft.ts";
import { placeName } from "./words.ts";

const PAGE = 12;
const NEW_STARTERS = { waiting: [], strangers: [] };

/** A reward that may still be disputed would put its entry out. */
function mayFight({ wins, losses, lockedUntil }: Bot, time: number): boolean {
  return wins + losses > 0 || lockedUntil <= time;
}

function strongestOf(league: League, bots: readonly Bot[]): number[] {
  const squad = isWar(league)
    ? (warRatingsOf(league).bestSquads(bots, 1)[0]?.squad ?? [])
    : sorted(bots, "Strongest").slice(0, 1);
  return squad.map(({ id }) => id);
}

function Picker({ league, closesAt, children, bots }: BuilderProps & { readonly bots: readonly Bot[] }): ReactNode {
  const draft = useDraft(league);
  const [place, setPlace] = useState(0);
  const strongest = useMemo(() => strongestOf(league, bots), [league, bots]);
  const isWhole = draft.bots.length === league.squadSize && draft.bots.every((id) => bots.some((bot) => bot.id === id));
  const ids = isWhole ? draft.bots : strongest;
  const squad = ids.flatMap((id) => bots.filter((bot) => bot.id === id));

  const startedAt = lastSecondOfHour(closesAt);
  const bornAt = startedAt - CUP_AGE_DAYS * DAY_SECONDS;
  const [center, ...wings] = squad.map(({ id, generation, modules }): Fighter => ({
    id,
    generation,
    modules,
    bornAt,
    heat: 0,
  }));
  const ticket = center && { squad: [center, ...wings] as const, tactics: draft.tactics, startedAt };
  const odds = useSimulation("ticket", ticket && { rules: league.rules, ticket, against: NEW_STARTERS });

  function pick(id: number): void {
    changeDraft(league, { bots: withSeated(ids, place, id) });
    setPlace((place + 1) % league.squadSize);
  }

  const badgeOf = (at: number): ReactNode =>
    at < 0 ? <Badge>Can enter</Badge> : <Badge tone="warning">{ids.length > 1 ? placeName(at) : "Picked"}</Badge>;
  return (
    <>
      <small>
        Any of your bots can fight, even one that is resting. A cup gives it no heat and no record, and does not lock
        it.
      </small>
      {ids.length > 1 && (
        <Tabs
          label="Next pick"
          options={ids.map((_, value) => ({ value, label: placeName(value) }))}
          value={place}
          onChange={setPlace}
        />
      )}
      <Pager items={sorted(bots, "Strongest")} size={PAGE}>
        {(page) => <BotPicker bots={page} picked={ids} onPick={pick} statusOf={({ id }) => badgeOf(ids.indexOf(id))} />}
      </Pager>
      <Tactics league={league} closesAt={closesAt} value={draft.tactics} />
      <p className={styles.odds} role="group" aria-label="The Lab's advice" aria-busy={odds.pending}>
        <strong>{odds.answer ? describeChance(odds.answer) : "…"}</strong>{" "}
        <small>{odds.error ?? "to win a battle of four against new starters"}</small>
      </p>
      {children({ squad, tactics: draft.tactics })}
    </>
  );
}

function Garage({ bots: owned, ...props }: BuilderProps & { readonly bots: readonly Bot[] }): ReactNode {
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

/** Picks a lineup from the whole garage, so that no request tells which bots were picked. */
export function OwnBots({ player, ...props }: BuilderProps & { readonly player: Address }): ReactNode {
  return (
    <Loaded query={useGarage(player)} doing="Opening your garage">
      {({ bots }) => <Garage {...props} bots={bots} />}
    </Loaded>
  );
}
