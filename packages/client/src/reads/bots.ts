import type { Address } from "viem";
import { readContract } from "viem/actions";
import { type BotRecord, type Cooldown, type CooldownTimes, type Fighter, heatAt, type Traits } from "#rules";
import { type Connection, pinned } from "../connection.ts";
import { cooldownOf, unpackBot } from "../words.ts";
import { onBots, onLens } from "./contracts.ts";
import { readInChunks, readPages } from "./paging.ts";

const BOTS_A_CALL = 500;

/** `heat` is the bot's heat at `readyAt`; `heatAt` gives it for a later time. */
export interface Bot extends Traits, BotRecord, Cooldown {
  readonly id: number;
  /** The zero address, for a bot that is gone. */
  readonly owner: Address;
  readonly bornAt: number;
  /** It is in the queue or in an open battle. */
  readonly entered: boolean;
  /** Until then it is part of a result that can be disputed, and cannot be transferred. */
  readonly lockedUntil: number;
}

/** It can be given away, melted or brought over, though it may still be resting. */
export function isFree({ entered, lockedUntil }: Bot, now: number): boolean {
  return !entered && lockedUntil <= now;
}

/** It can be entered. */
export function isReady({ entered, readyAt }: Bot, now: number): boolean {
  return !entered && readyAt <= now;
}

/** A bot as it would enter a battle now. */
export function fighterOf(bot: Bot, now: number, times: CooldownTimes): Fighter {
  const { id, generation, modules, bornAt } = bot;
  return { id, generation, modules, bornAt, heat: heatAt(bot, now, times) };
}

function botOf(view: { id: number; owner: Address; word: bigint }, times: CooldownTimes): Bot {
  const word = unpackBot(view.word);
  const { generation, modules, bornAt, wins, losses, entered } = word;
  const { id, owner } = view;
  return {
    id,
    owner,
    generation,
    modules,
    bornAt,
    wins,
    losses,
    entered,
    lockedUntil: word.finalAt,
    ...cooldownOf(word, times),
  };
}

/** Fails with the contract's `ERC721NonexistentToken` if one of them was never born. */
export async function readBots(connection: Connection, ids: readonly number[]): Promise<Bot[]> {
  const views = await readInChunks(connection, ids, BOTS_A_CALL, (atBlock, chunk) =>
    readContract(atBlock.client, { ...onLens(atBlock), functionName: "bots", args: [chunk] }),
  );
  return views.map((view) => botOf(view, connection.deployment.parameters));
}

/** An account's bots, newest first. With no indexer, this looks at every bot until it has found them all. */
export async function readBotsOf(connection: Connection, owner: Address): Promise<Bot[]> {
  const atBlock = await pinned(connection);
  const count = await readContract(connection.client, { ...onBots(atBlock), functionName: "balanceOf", args: [owner] });
  if (count === 0n) return [];
  const views = await readPages(
    atBlock,
    (page, cursor) =>
      readContract(page.client, {
        ...onLens(page),
        functionName: "botsOf",
        args: [owner, cursor, BigInt(BOTS_A_CALL)],
      }),
    Number(count),
  );
  return views.map((view) => botOf(view, connection.deployment.parameters));
}
