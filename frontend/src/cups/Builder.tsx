import type { ReactNode } from "react";
import type { Address } from "viem";
import type { CupFormat } from "#client";
import type { CupLineup, League } from "#rules";
import { NeedsBots } from "../collection/ownBots.tsx";
import { Unwatched } from "../results/Unwatched.tsx";
import { ActionButton } from "../transactions/ActionButton.tsx";
import type { Action } from "../transactions/submit.ts";
import { ether } from "../ui/format.ts";
import { Facts } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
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
  return (
    <>
      <Unwatched remark="Until then, any bot that you won stays out of sight." />
      <NeedsBots to="pick your bots">{(bots) => <OwnBots key={key} {...props} bots={bots} />}</NeedsBots>
    </>
  );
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
  readonly action: Action | string;
  /** What the button says. */
  readonly children: ReactNode;
}

/** Exactly what a press of its button will seal and pay. */
export function Receipt({ league, lineup, costs, remark, action, children }: ReceiptProps): ReactNode {
  const player = usePlayer();
  const cost = Object.values(costs).reduce((sum, wei) => sum + wei, 0n);
  const lines = Object.fromEntries(Object.entries(costs).map(([what, wei]) => [what, wei > 0n && ether(wei)]));
  return (
    <div className={styles.receipt} role="group" aria-label="What you confirm">
      {typeof lineup === "object" && <Lineup league={league} lineup={lineup} />}
      {typeof lineup === "object" && player && <AlreadySeen player={player} lineup={lineup} />}
      <Facts
        className={styles.costs}
        facts={{ ...lines, "You pay": cost > 0n ? `${ether(cost)} and gas` : "Only gas" }}
      />
      <ActionButton tone="primary" size="large" action={action} cost={cost}>
        {children}
      </ActionButton>
      <small>{remark}</small>
    </div>
  );
}
