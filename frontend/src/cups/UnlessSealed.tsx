import type { ReactNode } from "react";
import type { Address } from "viem";
import { type Bot, type Cup, cupRightsOf } from "#client";
import { useNow } from "../chain/arena.ts";
import { Loaded } from "../chain/states.tsx";
import { useSite } from "../site/site.ts";
import { ButtonLink } from "../ui/Button.tsx";
import { ether, fullNamesOf } from "../ui/format.ts";
import { Note } from "../ui/messages.tsx";
import { usePlayer } from "../wallet/player.tsx";
import { useOwnSeals } from "./memory.ts";
import { useCupsAtStake } from "./reads.ts";
import { nounOf, numberOfCup } from "./words.ts";

interface UnlessSealedProps {
  readonly bots: readonly Bot[];
  /** They are bots of the arena that this one succeeds. */
  readonly isOld?: boolean;
  /** The button that parts with them. */
  readonly children: ReactNode;
}

function Check({ player, bots, isOld = false, children }: UnlessSealedProps & { readonly player: Address }): ReactNode {
  const { deployment } = useSite();
  const now = useNow();
  const sealIn = useOwnSeals();

  /** What parting with the bots would do to the player's entry, if anything. */
  function dangerTo(
    cup: Cup,
  ): { readonly isCertain: boolean; readonly what: string; readonly remedy: string } | undefined {
    const { change, openOwn } = cupRightsOf(deployment, cup, player, now);
    if (cup.format !== "own-bots" || !(change || openOwn)) return undefined;
    const remedy = `First ${change ? "change the entry, or leave" : "open the entry"}`;
    if (isOld)
      return { isCertain: false, what: "is still sealed in the old arena", remedy: `${remedy}, on the old site.` };
    const seal = sealIn(cup, player);
    if (!seal) {
      return {
        isCertain: false,
        what: "was sealed in another browser",
        remedy: "This one cannot tell which bots it holds.",
      };
    }
    const sealed = bots.filter(({ id }) => seal.lineup.squad.some((bot) => bot.id === id));
    return sealed.length > 0
      ? { isCertain: true, what: `needs ${fullNamesOf(sealed)}`, remedy: `${remedy}.` }
      : undefined;
  }

  function noteOn(cup: Cup): ReactNode {
    const danger = dangerTo(cup);
    if (!danger) return null;
    const stake = cup.stake > 0n ? `, and your stake of ${ether(cup.stake)} is lost` : "";
    const link = <ButtonLink href={`/cups/${cup.id}`} size="small">{`See the ${nounOf(cup)}`}</ButtonLink>;
    return (
      <Note key={cup.id} tone={danger.isCertain ? "bad" : "warning"} action={!isOld && link}>
        <strong>{`Your entry to ${numberOfCup(cup)} ${danger.what}.`}</strong>{" "}
        {`If one of its bots is gone when its seal opens, the entry is out${stake}. ${danger.remedy}`}
      </Note>
    );
  }

  return (
    <Loaded query={useCupsAtStake(player, isOld)} doing="Checking your cup entries">
      {(cups) => (
        <>
          {cups.map(noteOn)}
          {!cups.some((cup) => dangerTo(cup)?.isCertain) && children}
        </>
      )}
    </Loaded>
  );
}

/** No contract can lock a bot that is sealed in a cup, so the page holds it back. Its requests name no bot. */
export function UnlessSealed(props: UnlessSealedProps): ReactNode {
  const { cups, predecessor } = useSite().deployment;
  const player = usePlayer();
  return cups && player && (!props.isOld || predecessor?.cups) ? <Check {...props} player={player} /> : props.children;
}
