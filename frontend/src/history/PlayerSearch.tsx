import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Address } from "viem";
import { holdersQuery } from "../chain/nicknames.ts";
import { accountIn, choose, useChoices } from "../site/choices.ts";
import { SHOWN_IN_PLACE } from "../site/failures.ts";
import { api } from "../site/indexer.ts";
import { useSite } from "../site/site.ts";
import { useSettled } from "../ui/controls.tsx";
import { Row, Stack } from "../ui/layout.tsx";
import { PlayerName } from "../wallet/player.tsx";
import styles from "./PlayerSearch.module.css";

const MOST_FOUND = 10;
/** As long as an address. */
const LONGEST_SEARCH = 42;

/** The chain knows who holds a whole nickname, and the indexer who has a name with the text in it. */
function Found({ text }: { readonly text: string }): ReactNode {
  const site = useSite();
  const address = accountIn(text);
  const exact = useQuery(holdersQuery(site, [text]));
  const alike = useQuery({
    queryKey: ["named alike", text],
    queryFn: async (): Promise<Address[]> =>
      address ? [] : (await api.searchNames(text, { limit: MOST_FOUND })).items.map(({ owner }) => owner),
    retry: false,
    meta: SHOWN_IN_PLACE,
  });
  const players = address ? [address] : [...new Set([...(exact.data?.values() ?? []), ...(alike.data ?? [])])];
  const nobody = exact.isSuccess && !alike.isPending ? "No player has such a name." : "Looking…";
  return (
    <>
      <Row as="ul" gap={8} aria-label="Players found">
        {players.map((player) => (
          <li key={player}>
            <PlayerName address={player} withAddress />
          </li>
        ))}
      </Row>
      <small role="status">
        {alike.isError
          ? "With no indexer, only a whole nickname or an address is found."
          : players.length === 0 && nobody}
      </small>
    </>
  );
}

export function PlayerSearch(): ReactNode {
  const choices = useChoices();
  const typed = choices.get("find") ?? "";
  const text = useSettled(typed.trim().slice(0, LONGEST_SEARCH));
  return (
    <Stack as="search" gap={8} className={styles.search}>
      <input
        type="search"
        aria-label="Find a player"
        placeholder="Find a player by name"
        spellCheck={false}
        autoCapitalize="off"
        value={typed}
        onChange={({ target }) => choose({ find: target.value })}
      />
      {text && <Found text={text} />}
    </Stack>
  );
}
