// Part of the home screen, so it uses the indexer's words as they are, and nothing of the cups' library.
import type { ReactNode } from "react";
import { useNow } from "../chain/arena.ts";
import { useIndexed } from "../site/indexer.ts";
import { ButtonLink } from "../ui/Button.tsx";
import { duration, ether } from "../ui/format.ts";
import { Note } from "../ui/messages.tsx";
import { Trophy } from "./Trophy.tsx";

/** The cup that closes soonest of those that anyone may enter, challenges aside. */
export default function NextCup(): ReactNode {
  const now = useNow();
  const open = useIndexed(["next cup"], (api) => api.cups({ state: "open", access: "anyone", limit: 10 }));
  const cup = open?.items.find(({ closesAt, places }) => closesAt > now && places > 2);
  if (!cup) return null;
  const pot = BigInt(cup.pot);
  return (
    <Note
      tone="warning"
      picture={<Trophy size={52} />}
      action={<ButtonLink href={`/cups/${cup.id}`}>See the cup</ButtonLink>}
    >
      <strong>Next cup: {cup.title.trim() || `Cup ${cup.id}`}</strong>
      <br />
      {`${cup.entries.length} of ${cup.places} places are taken, and it closes in ${duration(cup.closesAt - now)}.`}
      {pot > 0n && ` The pot is ${ether(pot)}.`}
      {cup.format === "open-design" && " You need no bot."}
    </Note>
  );
}
