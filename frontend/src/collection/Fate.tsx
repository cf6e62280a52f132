import type { ReactNode } from "react";
import { Link } from "wouter";
import { useBotNames } from "../chain/bots.ts";
import { useIndexed } from "../site/indexer.ts";

/** A bot of which only the number is known. The chain gives its name, even if it is gone. */
export function BotLink({ id }: { readonly id: number }): ReactNode {
  const nameOf = useBotNames([id]);
  return <Link href={`/bots/${id}`}>{nameOf(id)}</Link>;
}

/** Why a bot is gone, as a sentence. The chain says only that it is, and the indexer why. */
export function Fate({ id }: { readonly id: number }): ReactNode {
  const indexed = useIndexed(["bot", id], (api) => api.bot(id));
  if (indexed?.forgedInto) {
    return (
      <>
        It was melted into <BotLink id={indexed.forgedInto} />.
      </>
    );
  }
  if (indexed?.gone && indexed.bornIn) {
    return (
      <>
        It was the reward of a false result in <Link href={`/battles/${indexed.bornIn}`}>battle {indexed.bornIn}</Link>,
        and a dispute burnt it.
      </>
    );
  }
  return "It was melted in the Forge, or burnt by a dispute as the reward of a false result.";
}
