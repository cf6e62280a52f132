import { setTimeout as sleep } from "node:timers/promises";
import { privateKeyToAddress } from "viem/accounts";
import { type Battle, readBattles, readOverview } from "#client";
import { championOf, FOURSOME, type League, lookup, luckOf } from "#rules";
import { developmentKey, LOCAL_ROLES } from "#client/node";
import type { World } from "../local/world.ts";
import { enterLeague, recruitSparringPlayers } from "./crowd.ts";

const POLL_MS = 200;
/** Battles that are entered before any result is waited for. */
const WAVE = 10;

/** One line of `arena demo --headless --json`. */
export interface FinalBattle {
  readonly battle: number;
  readonly league: string;
  /** Bot ids. In War, the champion is its squad's center. */
  readonly champion: number;
  readonly reward: number;
  readonly overturned: boolean;
}

function finalBattleOf({ id, status, tickets, seed, result }: Battle, league: League): FinalBattle {
  if (!seed || !result) throw new Error(`Battle ${id} ended with no result.`);
  const champion = tickets[championOf(luckOf(seed).seating, result.verdict)];
  return { battle: id, league: league.key, champion, reward: result.reward, overturned: status === "overturned" };
}

/** Waits for the results, and then skips the rest of their dispute window, unless a lie still needs it. */
async function whenFinal(world: World, ids: readonly number[], signal: AbortSignal): Promise<Battle[]> {
  const cheat = privateKeyToAddress(developmentKey(LOCAL_ROLES.cheat));
  for (;;) {
    const { time } = await readOverview(world.connection);
    const battles = await readBattles(world.connection, ids);
    const finalAt = Math.max(...battles.map(({ result }) => result?.finalAt ?? Infinity));
    if (battles.length === ids.length && finalAt !== Infinity) {
      if (finalAt <= time) return battles;
      if (!battles.some(({ status, worker }) => status === "settled" && worker === cheat)) {
        await world.node.increaseTime({ seconds: finalAt - time });
        await world.node.mine({ blocks: 1 });
      }
    }
    await sleep(POLL_MS, undefined, { signal });
  }
}

/** Has the sparring players fight so many battles, and gives each when it is final. */
export async function* playBattles(
  world: World,
  league: League,
  count: number,
  signal: AbortSignal,
): AsyncGenerator<FinalBattle> {
  const players = await recruitSparringPlayers(world, FOURSOME * Math.min(WAVE, count));
  for (let played = 0; played < count; played += WAVE) {
    const overview = await readOverview(world.connection);
    const listing = lookup(
      overview.leagues,
      overview.leagues.findIndex(({ rules }) => rules === league.rules),
      "league",
    );
    const ids = Array.from({ length: Math.min(WAVE, count - played) }, (_, index) => overview.battleCount + index + 1);
    // Each ticket has an owner of its own, so however they are matched, none is left over.
    for (const player of players.slice(0, FOURSOME * ids.length))
      await enterLeague(world, player, listing, overview.time);
    for (const battle of await whenFinal(world, ids, signal)) yield finalBattleOf(battle, league);
  }
}
