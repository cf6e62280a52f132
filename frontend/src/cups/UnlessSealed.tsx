import type { ReactNode } from "react";
import type { Address } from "viem";
import { type Bot, cupRightsOf, openingOf } from "#client";
import { useNow } from "../chain/arena.ts";
import { useSite } from "../site/site.ts";
import { ButtonLink } from "../ui/Button.tsx";
import { ether, numbersOf } from "../ui/format.ts";
import { Note } from "../ui/messages.tsx";
import { usePlayer } from "../wallet/player.tsx";
import { useEntrySecrets } from "./memory.ts";
import { useFollowing } from "./reads.ts";
import { nounOf, numberOfCup } from "./words.ts";

interface UnlessSealedProps {
  readonly bots: readonly Bot[];
  /** The button that parts with them. */
  readonly children: ReactNode;
}

function Check({ player, bots, children }: UnlessSealedProps & { readonly player: Address }): ReactNode {
  const { deployment } = useSite();
  const now = useNow();
  const secretOf = useEntrySecrets();
  const { cups, isComplete } = useFollowing(player);
  if (!isComplete) return <Note>Checking your cup entries…</Note>;

  const entries = cups.flatMap((cup) => {
    const { change, openOwn } = cupRightsOf(deployment, cup, player, now);
    if (cup.format !== "own-bots" || !(change || openOwn)) return [];
    const secret = secretOf(cup, player);
    const sealed = secret && bots.filter(({ id }) => openingOf(secret).squad.includes(id));
    return sealed?.length === 0 ? [] : [{ cup, sealed, mayChange: change }];
  });
  return (
    <>
      {entries.map(({ cup, sealed, mayChange }) => {
        const loss = `the entry is out${cup.stake > 0n ? `, and your stake of ${ether(cup.stake)} is lost` : ""}`;
        const link = <ButtonLink href={`/cups/${cup.id}`} size="small">{`See the ${nounOf(cup)}`}</ButtonLink>;
        return sealed ? (
          <Note key={cup.id} tone="bad" action={link}>
            <strong>{`Your entry to ${numberOfCup(cup)} needs ${numbersOf(sealed)}.`}</strong>{" "}
            {`If a bot is gone when its seal opens, ${loss}. First ${mayChange ? "change the entry, or leave" : "open the entry"}.`}
          </Note>
        ) : (
          <Note key={cup.id} tone="warning" action={link}>
            <strong>{`Your entry to ${numberOfCup(cup)} was sealed in another browser.`}</strong>{" "}
            {`This one cannot tell which bots it holds. If one of them is gone when its seal opens, ${loss}.`}
          </Note>
        );
      })}
      {entries.every(({ sealed }) => !sealed) && children}
    </>
  );
}

/** No contract can lock a bot that is sealed in a cup, so the page holds it back. Its requests name no bot. */
export function UnlessSealed(props: UnlessSealedProps): ReactNode {
  const { cups } = useSite().deployment;
  const player = usePlayer();
  return cups && player ? <Check {...props} player={player} /> : props.children;
}
