import { zeroAddress } from "viem";
import { cooldownOf, unpackBot } from "#client";
import { type CooldownTimes, genesOf } from "#rules";
import { type BotRow, OVERALL } from "../store/tables.ts";
import { BrokenHistoryError, type Draft } from "./draft.ts";
import type { ArgsOf } from "./events.ts";
import { addTally, NO_TALLY, unrank } from "./records.ts";

type Birth = Pick<BotRow, "id" | "genes" | "bornAt"> & Partial<BotRow>;

/** Its owner comes with the transfer that follows. */
export function addBot(draft: Draft, birth: Birth, record = NO_TALLY): void {
  draft.bots.put({
    owner: zeroAddress,
    heat: 0,
    readyAt: 0,
    lockedUntil: 0,
    entered: 0,
    bornIn: null,
    parents: null,
    forgedInto: null,
    formerId: null,
    ...birth,
  });
  addTally(draft.botRecords, birth.id, OVERALL, record);
}

function addBotOfWord(
  draft: Draft,
  origin: Pick<BotRow, "id"> & Partial<BotRow>,
  packed: bigint,
  times: CooldownTimes,
): void {
  const word = unpackBot(packed);
  const { bornAt, finalAt: lockedUntil, wins, losses } = word;
  const birth = { ...origin, genes: genesOf(word), bornAt, lockedUntil, ...cooldownOf(word, times) };
  addBot(draft, birth, { wins, losses, battlesWon: 0 });
}

/** The parents have just been burnt. */
export function forge(draft: Draft, { id, parents, word }: ArgsOf<"BotForged">, times: CooldownTimes): void {
  for (const parent of parents) draft.bots.update(parent, { forgedInto: id });
  addBotOfWord(draft, { id, parents: JSON.stringify(parents) }, word, times);
}

export function bringOver(draft: Draft, { id, formerId, word }: ArgsOf<"BotBroughtOver">, times: CooldownTimes): void {
  addBotOfWord(draft, { id, formerId }, word, times);
}

export function transfer(draft: Draft, { from, to, tokenId }: ArgsOf<"Transfer">): void {
  const id = Number(tokenId);
  if (draft.bots.get(id).owner !== from) throw new BrokenHistoryError(`Bot ${id} left ${from}, who never had it.`);
  draft.bots.update(id, { owner: to });
  if (to === zeroAddress) unrank(draft, id);
}
