import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Address } from "viem";
import { isFree, MAX_BROUGHT_OVER, readBotsOf, readMayBringOver } from "#client";
import { useNow } from "../chain/arena.ts";
import { useLeftBehind } from "../chain/bots.ts";
import { useSite } from "../site/site.ts";
import { ActionButton } from "../transactions/ActionButton.tsx";
import { allowSuccessor, bringOver } from "../transactions/actions.ts";
import { useTransactions } from "../transactions/cards.ts";
import { counted, numbersOf } from "../ui/format.ts";
import { Panel, Row } from "../ui/layout.tsx";
import { BotPicture } from "../ui/pictures.tsx";

const SHOWN = 12;

/** The player's bots in the arena that this one succeeds, and the way to bring them over. */
export function OldArena({ player }: { readonly player: Address }): ReactNode {
  const site = useSite();
  const now = useNow();
  const bots = useLeftBehind(player, "bots", readBotsOf) ?? [];
  // The approval is the old arena's event, which the page does not follow.
  const approvals = useTransactions().filter(({ goal, stage }) => goal.kind === "allow" && stage === "confirmed");
  const { data: isAllowed } = useQuery({
    queryKey: ["may bring over", player, approvals.length],
    queryFn: () => readMayBringOver(site, player),
    enabled: bots.length > 0,
    // A card fades, and the answer from before it must not come back then.
    gcTime: 0,
  });
  if (bots.length === 0) return null;

  const oldestFirst = bots.toReversed();
  const batch = oldestFirst.filter((bot) => isFree(bot, now)).slice(0, MAX_BROUGHT_OVER);
  const locked = oldestFirst.filter((bot) => !isFree(bot, now));
  return (
    <Panel title="In the old arena" aside={<small>{counted(bots.length, "bot")}</small>}>
      <Row>
        {oldestFirst.slice(0, SHOWN).map((bot) => (
          <BotPicture key={bot.id} traits={bot} size={56} />
        ))}
      </Row>
      <p>
        They keep their modules, age, wins, losses and heat, and get new numbers. It costs only gas, and there is no way
        back to the old arena.
      </p>
      {locked.length > 0 && (
        <p>{`${numbersOf(locked)} must first leave the old queue, or wait until a battle there is final. Then reload this page.`}</p>
      )}
      {isAllowed === false && (
        <ActionButton tone="primary" action={allowSuccessor(site.deployment)}>
          First, allow this arena to take them
        </ActionButton>
      )}
      {isAllowed && batch.length > 0 && (
        <ActionButton tone="primary" action={bringOver(site.deployment, batch)}>
          {`Bring over ${counted(batch.length, "bot")}`}
        </ActionButton>
      )}
    </Panel>
  );
}
