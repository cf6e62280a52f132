import type { UseQueryResult } from "@tanstack/react-query";
import { type Address, zeroAddress } from "viem";
import { type ArenaEvent, evenSample, fighterOf, readBots, readOverview, readPool } from "#client";
import type { Echo, EchoPool, Entrant, Fighter, LiveRivals } from "#rules";
import { useChainRead } from "../chain/reads.ts";

/** Weeks begin on the hour. */
export const HOUR = 3600;
const SAMPLED_BOTS = 200;
/** A sample is taken again once what it stands for has grown by this factor. */
const RESAMPLE_GROWTH = 1.1;

/** The last second of this hour, which is still this week. A time that ticked would start a simulation again and again. */
export function lastSecondOfHour(time: number): number {
  return time - (time % HOUR) + HOUR - 1;
}

export function startingSoon({ squad, tactics }: Entrant, now: number): Echo {
  return { squad, tactics, startedAt: lastSecondOfHour(now) };
}

export function liveRivalsOf(waiting: readonly Entrant[], strangers: readonly Fighter[]): LiveRivals {
  return { waiting: waiting.map(({ squad, tactics }) => ({ squad, tactics })), strangers };
}

type Pools = Readonly<Partial<Record<number, EchoPool>>>;

function outgrows({ eventName, args }: ArenaEvent, league: number, pools: Pools): boolean {
  // A result does not name its pool, only the place that its ticket takes there.
  if (eventName === "BattleSettled") return Object.values(pools).some((pool) => pool?.echoes.length === args.echoPlace);
  if (eventName !== "BattleStarted" || args.league !== league || !args.pool) return false;
  const read = pools[args.pool.class];
  return !!read && (read.size === read.echoes.length || args.pool.size > read.size * RESAMPLE_GROWTH);
}

/** A league's pools, by class. */
export function usePools(league: number, wanted: readonly number[]): UseQueryResult<Pools> {
  const classes = [...new Set(wanted)].sort((a, b) => a - b);
  return useChainRead<Pools>({
    key: ["pools", league, classes],
    async read(atBlock) {
      const entryOf = async (key: number): Promise<[number, EchoPool]> => {
        return [key, await readPool(atBlock, { league, class: key })];
      };
      return Object.fromEntries(await Promise.all(classes.map(entryOf)));
    },
    isChangedBy: (event, pools) => outgrows(event, league, pools),
  });
}

interface Strangers {
  readonly bots: readonly Fighter[];
  readonly botCount: number;
}

/** An even sample of other players' bots. */
export function useStrangers(player: Address): UseQueryResult<Strangers> {
  return useChainRead<Strangers>({
    key: ["strangers", player],
    async read(atBlock) {
      const { botCount, time } = await readOverview(atBlock);
      const ids = evenSample(botCount, SAMPLED_BOTS).map((place) => place + 1);
      const others = (await readBots(atBlock, ids)).filter(({ owner }) => owner !== player && owner !== zeroAddress);
      return { bots: others.map((bot) => fighterOf(bot, time, atBlock.deployment.parameters)), botCount };
    },
    isChangedBy: (event, { botCount }) =>
      event.eventName === "Transfer" && Number(event.args.tokenId) > botCount * RESAMPLE_GROWTH,
  });
}
