import type { ReactNode } from "react";
import type { Address } from "viem";
import type { CupFormat } from "#client";
import type { CupLineup, League } from "#rules";
import { ether } from "../ui/format.ts";
import { Note } from "../ui/messages.tsx";
import { NeedsPlayer } from "../wallet/NeedsPlayer.tsx";
import { usePlayer } from "../wallet/player.tsx";
import styles from "./Cup.module.css";
import { type BuilderProps, Designer } from "./Designer.tsx";
import { Lineup } from "./Lineup.tsx";
import { OwnBots } from "./OwnBots.tsx";
import { useFollowedCups } from "./reads.ts";
import { numberOfCup } from "./words.ts";

/** Makes a lineup in either format. */
export function Builder({ format, ...props }: BuilderProps & { readonly format: CupFormat }): ReactNode {
  const { key } = props.league;
  if (format === "open-design") return <Designer key={key} {...props} />;
  return <NeedsPlayer to="pick your bots">{(player) => <OwnBots key={key} {...props} player={player} />}</NeedsPlayer>;
}

export function builderTitle(format: CupFormat, { squadSize }: League): string {
  return `${format === "own-bots" ? "Pick" : "Build"} your ${squadSize > 1 ? "squad" : "bot"}`;
}

function modulesOf({ squad }: CupLineup): string {
  return squad.map(({ modules }) => modules).join();
}

/** The workbench keeps the last lineup, so a rematch would seal one that the rival has already seen. */
function AlreadySeen({ player, lineup }: { readonly player: Address; readonly lineup: CupLineup }): ReactNode {
  const shownIn = useFollowedCups(player).find(({ entries }) =>
    entries.some(
      (entry) => entry.entrant === player && entry.state === "legal" && modulesOf(entry.lineup) === modulesOf(lineup),
    ),
  );
  if (!shownIn) return null;
  return (
    <Note tone="warning">
      <strong>{`You showed this lineup in ${numberOfCup(shownIn)}.`}</strong> A rival who expects it again can counter
      it.
    </Note>
  );
}

interface ReceiptProps {
  readonly league: League;
  /** What will be sealed. */
  readonly lineup?: CupLineup | string | undefined;
  /** What will be paid, by what it is for. */
  readonly costs: Readonly<Record<string, bigint>>;
  readonly remark: ReactNode;
  /** The button. */
  readonly children: ReactNode;
}

/** Exactly what a press of its button will seal and pay. */
export function Receipt({ league, lineup, costs, remark, children }: ReceiptProps): ReactNode {
  const player = usePlayer();
  const lines = Object.entries(costs).filter(([, wei]) => wei > 0n);
  return (
    <div className={styles.receipt} role="group" aria-label="What you confirm">
      {typeof lineup === "object" && <Lineup league={league} lineup={lineup} />}
      {typeof lineup === "object" && player && <AlreadySeen player={player} lineup={lineup} />}
      <dl>
        {lines.map(([what, wei]) => (
          <div key={what}>
            <dt>{what}</dt>
            <dd>{ether(wei)}</dd>
          </div>
        ))}
        <div>
          <dt>You pay</dt>
          <dd>{lines.length > 0 ? `${ether(lines.reduce((sum, [, wei]) => sum + wei, 0n))} and gas` : "Only gas"}</dd>
        </div>
      </dl>
      {children}
      <small>{remark}</small>
    </div>
  );
}

export const OWN_BOTS_WARNING =
  "Keep these bots until the entry is opened. If one is sold, given away or melted first, the entry is out, stake and all.";
export const PAUSED = "The arena is paused, which stops new cups and entries. Running cups and payouts go on.";
