import type { ReactNode } from "react";
import type { TicketMode } from "#client";
import { classic } from "#rules";
import { type ArenaLeague, useArena } from "../chain/arena.ts";
import { useSite } from "../site/site.ts";
import { ActionButton } from "../transactions/ActionButton.tsx";
import { enter } from "../transactions/actions.ts";
import type { Action } from "../transactions/submit.ts";
import { Button } from "../ui/Button.tsx";
import { duration, ether, namesOf, numbersOf } from "../ui/format.ts";
import { Badge, Note } from "../ui/messages.tsx";
import styles from "./EntryForm.module.css";
import type { Squad } from "./lineup.ts";

interface StartButtonsProps {
  readonly listing: ArenaLeague;
  readonly tickets: readonly { readonly squad: Squad; readonly tactics: number }[];
  /** A keeper would start a live battle at once. */
  readonly rivalsReady: boolean;
  /** Why they cannot enter, if they cannot. */
  readonly obstacle: string | undefined;
  readonly onPress: () => void;
}

function whatStartDoes(patience: number | undefined, rivalsReady: boolean): string {
  const otherwise = patience === undefined ? "" : ` If they are gone, it fights echoes after ${duration(patience)}.`;
  if (rivalsReady) return `Joins three other players who are ready.${otherwise}`;
  if (patience === undefined) return "Waits for three other players, however long that takes.";
  return `Waits up to ${duration(patience)} for three other players. If they do not come, it fights echoes.`;
}

/** The ways in, each with whom it sends and what will happen to them. */
export function StartButtons({ listing, tickets, rivalsReady, obstacle, onPress }: StartButtonsProps): ReactNode {
  const { deployment, can } = useSite();
  const { prices } = useArena();
  const cost = prices.entryFee * BigInt(Math.max(1, tickets.length));
  const sent = tickets.map(({ squad }) => numbersOf(squad));
  const whom = sent.length > 1 ? `${sent.length} tickets` : tickets.map(({ squad }) => namesOf(squad)).join();
  const label = (words: string): ReactNode => (
    <span className={styles.label}>
      {words} <span>{whom ? `${whom} · ${ether(cost)}` : ether(cost)}</span>
    </span>
  );
  const entry = (mode: TicketMode): Action | string =>
    obstacle ??
    enter(
      deployment,
      prices,
      tickets.map((ticket) => ({ ...ticket, league: listing, mode })),
    );

  return (
    <>
      {sent.length > 1 && (
        <div className={styles.sent}>
          <small>One confirmation, and a battle each:</small>
          {sent.map((numbers) => (
            <Badge key={numbers}>{numbers}</Badge>
          ))}
        </div>
      )}
      <div className={styles.ways}>
        <div>
          <ActionButton
            tone="primary"
            size="large"
            cost={cost}
            action={entry(can.fightEchoes ? "patient" : "live")}
            onPress={onPress}
          >
            {label("Start against players")}
          </ActionButton>
          <small>{whatStartDoes(can.fightEchoes ? deployment.parameters.patience : undefined, rivalsReady)}</small>
        </div>
        {can.fightEchoes && (
          <div>
            {obstacle ? (
              <Button size="large" aria-disabled>
                {label("Fight echoes now")}
              </Button>
            ) : (
              <ActionButton size="large" cost={cost} action={entry("now")} onPress={onPress}>
                {label("Fight echoes now")}
              </ActionButton>
            )}
            <small>Waits for nobody. Echoes are copies of earlier tickets of its class, drawn after you pay.</small>
          </div>
        )}
      </div>
      {can.fightEchoes && listing.league === classic && (
        <Note>In Classic, a waiting bot can be seen, and countered by whoever enters next. Echoes avoid that.</Note>
      )}
      <small>Until the battle starts, you can leave and get the fee back.</small>
    </>
  );
}
