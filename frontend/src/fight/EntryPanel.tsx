import type { ReactNode } from "react";
import { Link } from "wouter";
import { isReady, type TicketMode } from "#client";
import { classic } from "#rules";
import { useArena, useNow } from "../chain/arena.ts";
import { useBotNames } from "../chain/bots.ts";
import { SquadNames } from "../collection/BotCard.tsx";
import { SquadPicker } from "../collection/BotPicker.tsx";
import { EMPTY } from "../collection/seats.ts";
import { useSite } from "../site/site.ts";
import { ActionButton } from "../transactions/ActionButton.tsx";
import { enter } from "../transactions/actions.ts";
import type { Action } from "../transactions/submit.ts";
import { Button } from "../ui/Button.tsx";
import { duration, ether, fullNamesOf } from "../ui/format.ts";
import { Panel, Row, Stack } from "../ui/layout.tsx";
import { Badge, Note } from "../ui/messages.tsx";
import styles from "./EntryForm.module.css";
import { whyCannotEnter } from "./lineup.ts";
import type { Entering, Picks } from "./picks.ts";

interface EntryPanelProps extends Entering {
  readonly picks: Picks;
  /** A keeper would start a live battle at once. */
  readonly rivalsReady?: boolean;
  /** The first pick is still being chosen. */
  readonly isRanking?: boolean;
  /** They stand above the bots, and the children below. */
  readonly shortcuts?: ReactNode;
  readonly children: ReactNode;
}

function whatStartDoes(patience: number | undefined, rivalsReady = false): string {
  const otherwise = patience === undefined ? "" : ` If they are gone, it fights echoes after ${duration(patience)}.`;
  if (rivalsReady) return `Joins three other players who are ready.${otherwise}`;
  if (patience === undefined) return "Waits for three other players, however long that takes.";
  return `Waits up to ${duration(patience)} for three other players. If they do not come, it fights echoes.`;
}

/** The player's bots, and the ways in, each with whom it sends and what will happen to them. */
export function EntryPanel({
  bots,
  listing,
  picks,
  rivalsReady,
  isRanking,
  shortcuts,
  children,
}: EntryPanelProps): ReactNode {
  const { deployment, can } = useSite();
  const { paused, prices } = useArena();
  const now = useNow();
  const { seats, squads, several, tactics } = picks;
  const size = listing.squadSize;
  const cost = prices.entryFee * BigInt(Math.max(1, squads.length));
  const whom = squads.length > 1 ? `${squads.length} tickets` : squads[0] && <SquadNames squad={squads[0]} />;
  const isUndecided = isRanking && seats.every((id) => id === EMPTY);
  const nameOf = useBotNames(seats.filter((id) => !bots.some((bot) => bot.id === id)));
  const whyNot = isUndecided ? "Finding your best odds…" : whyCannotEnter(seats, bots, now, size, nameOf);
  const obstacle = paused ? "The arena is paused." : whyNot;

  const label = (words: string): ReactNode => (
    <span className={styles.label}>
      {words}{" "}
      <span>
        {whom}
        {whom ? ` · ${ether(cost)}` : ether(cost)}
      </span>
    </span>
  );
  const entry = (mode: TicketMode): Action | string =>
    obstacle ??
    enter(
      prices,
      squads.map((squad) => ({ squad, tactics, league: listing, mode })),
    );

  return (
    <Panel title={size > 1 ? "Pick your squad" : "Pick your bot"} aside={<Link href="/garage#shop">Buy more</Link>}>
      {shortcuts}
      <SquadPicker
        bots={bots}
        picked={seats}
        size={size}
        several={several}
        isAtHand={(bot) => isReady(bot, now)}
        onChange={picks.pick}
      />
      {children}
      {squads.length > 1 && (
        <Row gap="4px 6px">
          <small>One confirmation, and a battle each:</small>
          {squads.map((squad) => (
            <Badge key={squad[0].id}>{fullNamesOf(squad)}</Badge>
          ))}
        </Row>
      )}
      <Row gap={14} align="stretch" className={styles.ways}>
        <Stack gap={10}>
          <ActionButton
            tone="primary"
            size="large"
            cost={cost}
            action={entry(can.fightEchoes ? "patient" : "live")}
            onPress={picks.remember}
          >
            {label("Start against players")}
          </ActionButton>
          <small>{whatStartDoes(can.fightEchoes ? deployment.parameters.patience : undefined, rivalsReady)}</small>
        </Stack>
        {can.fightEchoes && (
          <Stack gap={10}>
            {obstacle ? (
              <Button size="large" aria-disabled>
                {label("Fight echoes now")}
              </Button>
            ) : (
              <ActionButton size="large" cost={cost} action={entry("now")} onPress={picks.remember}>
                {label("Fight echoes now")}
              </ActionButton>
            )}
            <small>Waits for nobody. Echoes are copies of earlier tickets of its class, drawn after you pay.</small>
          </Stack>
        )}
      </Row>
      {can.fightEchoes && listing.league === classic && (
        <Note>In Classic, a waiting bot can be seen, and countered by whoever enters next. Echoes avoid that.</Note>
      )}
      <small>Until the battle starts, you can leave and get the fee back.</small>
    </Panel>
  );
}
