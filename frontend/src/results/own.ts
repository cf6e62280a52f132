import type { Address } from "viem";
import type { ApiBattle, Battle, Bot } from "#client";
import { botIdOf } from "#rules";
import type { BattleKey } from "./battleScan.ts";
import { type BattleSummary, placeOf } from "./summary.ts";

/** A battle that the player fought. */
export interface OwnBattle extends BattleSummary {
  readonly place: number;
  /** Their bots in it, the center first. An arena may have forgotten the wings. */
  readonly bots: readonly number[];
}

export function ownOfIndexed(battle: ApiBattle, player: Address): OwnBattle[] {
  const place = placeOf(battle, player);
  if (place === undefined) return [];
  const { squad = [] } = battle.inputs?.entrants[place] ?? battle.echo?.ticket ?? {};
  return [{ ...battle, place, bots: squad.map(botIdOf) }];
}

export function ownOfScanned(battle: Battle, ticket: number | undefined): OwnBattle[] {
  if (ticket === undefined) return [];
  const place = battle.tickets.indexOf(ticket);
  return [{ ...battle, place, bots: battle.entrants[place]?.squad.map(botIdOf) ?? [ticket] }];
}

/** Newest first. The chain has a result sooner, and the indexer knows the squad for longer. */
export function merged(indexed: readonly OwnBattle[], scanned: readonly OwnBattle[]): OwnBattle[] {
  const byId = new Map(indexed.map((battle) => [battle.id, battle]));
  for (const battle of scanned) byId.set(battle.id, { ...battle, bots: byId.get(battle.id)?.bots ?? battle.bots });
  return [...byId.values()].sort((a, b) => b.id - a.id);
}

/** What about a player's bots would give away a result that they have not watched. */
export interface Spoilers {
  readonly hidesRecord: (bot: Bot) => boolean;
  /** The bot itself is the news. */
  readonly hidesBot: (bot: Bot) => boolean;
}

/**
 * A bot may be read a moment before the battle that changed it. So one that a battle may just have changed or made is
 * held back too, until `battles` tells of that battle.
 * @param battles Missing until they have been read.
 */
export function spoilersOf(
  battles: readonly OwnBattle[] | undefined,
  isWatched: (battle: BattleKey) => boolean,
  now: number,
): Spoilers {
  const unwatched = battles?.filter((battle) => battle.result && !isWatched(battle)) ?? [];
  const open = battles?.filter(({ status }) => status === "open") ?? [];
  const hasFought = ({ wins, losses }: Bot): boolean => wins + losses > 0;
  const isRewardOf = (bot: Bot) => (battle: OwnBattle) => battle.result?.reward === bot.id;
  return {
    hidesRecord(bot) {
      if (!battles) return hasFought(bot);
      return [...unwatched, ...(bot.entered ? [] : open)].some(({ bots }) => bots.includes(bot.id));
    },
    hidesBot(bot) {
      if (hasFought(bot) || bot.entered) return false;
      if (battles?.some(isRewardOf(bot))) return unwatched.some(isRewardOf(bot));
      return bot.lockedUntil > now && (!battles || open.length > 0);
    },
  };
}
