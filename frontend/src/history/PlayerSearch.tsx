import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { getAddress, isAddress } from "viem";
import { readNicknameHolders } from "#client";
import { useChoices } from "../site/choices.ts";
import { useSite } from "../site/site.ts";
import { useSettled } from "../ui/controls.tsx";
import { PlayerName } from "../wallet/player.tsx";
import styles from "./PlayerSearch.module.css";

/** As long as an address. */
const LONGEST_SEARCH = 42;

/** The chain knows who holds a whole nickname. */
function Found({ text }: { readonly text: string }): ReactNode {
  const site = useSite();
  const address = isAddress(text, { strict: false }) ? getAddress(text) : undefined;
  const exact = useQuery({
    queryKey: ["named", text],
    queryFn: async () => address ?? (await readNicknameHolders(site, [text])).get(text) ?? null,
  });
  const players = exact.data ? [exact.data] : [];
  const nobody = exact.isSuccess ? "No player has such a name." : "Looking…";
  return (
    <>
      <ul aria-label="Players found">
        {players.map((player) => (
          <li key={player}>
            <PlayerName address={player} withAddress />
          </li>
        ))}
      </ul>
      <small role="status">{players.length === 0 && nobody}</small>
    </>
  );
}

export function PlayerSearch(): ReactNode {
  const [choices, choose] = useChoices();
  const typed = choices.get("find") ?? "";
  const text = useSettled(typed.trim().slice(0, LONGEST_SEARCH));
  return (
    <search className={styles.search}>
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
    </search>
  );
}
