import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import type { Address } from "viem";
import { readContract } from "viem/actions";
import { type Bot, botsAbi, type Connection, pinned, readBots, readBotsOf, readOverview } from "#client";
import { type CooldownTimes, type Fighter, heatAt } from "#rules";
import { indexedBotIds } from "../site/indexer.ts";
import { useSite } from "../site/site.ts";
import { CHAIN, useArena } from "./arena.ts";

/** Bots that were just bought or won are among the newest. */
const NEWEST = 60;
/** A garage is read again when a bot is born. Gifts and other tabs' doings wait for this many polls. */
const POLLS_BETWEEN_READS = 5;

export interface Garage {
  readonly owner: Address;
  readonly bots: readonly Bot[];
  /** At the block that the bots were read from. */
  readonly battleCount: number;
}

export function useGarage(owner: Address): UseQueryResult<Garage> {
  const site = useSite();
  const { botCount } = useArena();
  return useQuery({
    queryKey: [CHAIN, "garage", owner, botCount],
    async queryFn({ client }): Promise<Garage> {
      const earlier = client.getQueriesData<Garage>({ queryKey: [CHAIN, "garage", owner] });
      const atBlock = await pinned(site);
      const overview = await readOverview(atBlock);
      const bots = await findBots(atBlock, owner, overview.botCount, [
        () => earlier.flatMap(([, garage]) => garage?.bots.map(({ id }) => id) ?? []),
        () => Array.from({ length: NEWEST }, (_, back) => overview.botCount - back),
        () => indexedBotIds(owner),
      ]);
      return { owner, bots, battleCount: overview.battleCount };
    },
    placeholderData: (previous) => (previous?.owner === owner ? previous : undefined),
    refetchInterval: site.pollMs * POLLS_BETWEEN_READS,
    gcTime: 60_000,
  });
}

/** Bots that are known to exist. */
export function useBots(ids: readonly number[]): UseQueryResult<Bot[]> {
  const site = useSite();
  return useQuery({
    queryKey: [CHAIN, "bots", ids],
    queryFn: () => readBots(site, ids),
    refetchInterval: site.pollMs * 2,
  });
}

/** A bot as it would enter a battle now. */
export function fighterOf(bot: Bot, now: number, times: CooldownTimes): Fighter {
  const { id, generation, modules, bornAt } = bot;
  return { id, generation, modules, bornAt, heat: heatAt(bot, now, times) };
}

/** Ids that may be the owner's. A hint may be stale, wrong or unavailable: each id is checked on the chain. */
export type Hint = () => readonly number[] | Promise<readonly number[]>;

export function countBotsOf({ client, deployment, blockNumber }: Connection, owner: Address): Promise<number> {
  const address = deployment.contracts.bots;
  return readContract(client, { address, abi: botsAbi, functionName: "balanceOf", args: [owner], blockNumber }).then(
    Number,
  );
}

/**
 * An owner's bots at one block, newest first. The hints are tried in turn until the token's own count is reached. Only
 * if they all fall short is every bot of the arena looked at.
 */
async function findBots(atBlock: Connection, owner: Address, botCount: number, hints: readonly Hint[]): Promise<Bot[]> {
  const count = await countBotsOf(atBlock, owner);
  const tried = new Set<number>();
  const found: Bot[] = [];
  for (const hint of hints) {
    if (found.length === count) break;
    const hinted = await Promise.resolve(hint()).catch(() => []);
    const ids = [...new Set(hinted)].filter((id) => id >= 1 && id <= botCount && !tried.has(id));
    for (const id of ids) tried.add(id);
    found.push(...(await readBots(atBlock, ids)).filter((bot) => bot.owner === owner));
  }
  return found.length === count ? found.sort((a, b) => b.id - a.id) : readBotsOf(atBlock, owner);
}
