import type { Address } from "viem";
import type { ApiBattle, Battle, Bot } from "#client";
import { botIdOf } from "#rules";
import { fullNamesOf } from "../ui/format.ts";
import type { BattleKey } from "./battleScan.ts";
import { type BattleSummary, entrantsOf, placeOf } from "./summary.ts";

/** A battle that the player fought. */
export interface OwnBattle extends BattleSummary {
  readonly place: number;
  /** Their bots in it, the center first. An arena may have forgotten the wings. */
  readonly bots: readonly number[];
  /** The same by name. Empty if the arena has forgotten their builds. */
  readonly names: string;
}

export function ownOfIndexed(battle: ApiBattle, player: Address): OwnBattle[] {
  const place = placeOf(battle, player);
  if (place === undefined) return [];
  const squad = entrantsOf(battle)[place]?.squad ?? [];
  return [{ ...battle, place, bots: squad.map(botIdOf), names: fullNamesOf(squad) }];
}

export function ownOfScanned(battle: Battle, ticket: number | undefined): OwnBattle[] {
  if (ticket === undefined) return [];
  const place = battle.tickets.indexOf(ticket);
  const squad = battle.entrants[place]?.squad;
  return [{ ...battle, place, bots: squad?.map(botIdOf) ?? [ticket], names: fullNamesOf(squad ?? []) }];
}

/** Newest first. The chain has a result sooner, and the indexer knows the squad for longer. */
export function merged(indexed: readonly OwnBattle[], scanned: readonly OwnBattle[]): OwnBattle[] {
  const byId = new Map(indexed.map((battle) => [battle.id, battle]));
  for (const battle of scanned) {
    const { bots, names } = byId.get(battle.id) ?? battle;
    byId.set(battle.id, { ...battle, bots, names });
  }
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
      if (!battles) return bot.lockedUntil > 0;
      if (battles.some(isRewardOf(bot))) return unwatched.some(isRewardOf(bot));
      return bot.lockedUntil > now && open.length > 0;
    },
  };
}
