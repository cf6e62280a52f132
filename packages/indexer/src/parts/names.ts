import { type Address, type Log, parseEventLogs } from "viem";
import { namesAbi } from "#client";
import { filterOf } from "../logs.ts";
import { emptyDraft } from "../projection/draft.ts";
import { loadRows } from "../store/rows.ts";
import type { Part } from "./part.ts";

interface Naming {
  readonly block: number;
  readonly id: string;
  readonly nickname: string;
}

/** @param firstBlock It may lie before the arena's, since Names serves an arena's successors too. */
export function namesPart(address: Address, firstBlock: number): Part<Naming> {
  return {
    name: "names",
    source: address,
    firstBlock,
    filter: filterOf(address, namesAbi),

    read(logs) {
      const namings = parseEventLogs({ abi: namesAbi, logs: logs as unknown as Log[] }).map(
        ({ blockNumber, args }): Naming => ({
          block: Number(blockNumber),
          id: args.account.toLowerCase(),
          nickname: args.name,
        }),
      );
      return Promise.resolve(namings);
    },

    async project(db, namings) {
      const draft = emptyDraft();
      const ids = namings.map(({ id }) => id);
      draft.nicknames.load(await loadRows(db, "nicknames", ids));
      for (const { id, nickname, block } of namings) draft.nicknames.put({ id, nickname, changedIn: block });
      return draft;
    },
  };
}
