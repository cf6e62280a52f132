import type { ReactNode } from "react";
import { Link } from "wouter";
import { useIndexed } from "../site/indexer.ts";

/** Why a bot is gone, as a sentence. The chain says only that it is, and the indexer why. */
export function Fate({ id }: { readonly id: number }): ReactNode {
  const indexed = useIndexed(["bot", id], (api) => api.bot(id));
  if (indexed?.forgedInto) {
    return (
      <>
        It was melted into <Link href={`/bots/${indexed.forgedInto}`}>#{indexed.forgedInto}</Link>.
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
