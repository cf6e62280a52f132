import { expect } from "chai";
import type { Hex } from "viem";
import { getBlockNumber } from "viem/actions";
import { atPrices, readBattles, readPrices } from "#client";
import { developmentKey, LOCAL_ROLES } from "#node";
import type { SiteSettings } from "#site";
import type { World } from "#local";
import { serveWorld } from "../../packages/site/test/serving.ts";
import { runBare, runHere, scratchFolder } from "../support/operator.ts";
import { frozenJson, frozenPath, type Release, startPlayedWorld } from "../support/releases.ts";
import { until } from "../support/until.ts";

export type Role = keyof typeof LOCAL_ROLES;

const worlds = new Map<Release, Promise<World>>();

after(() => Promise.all([...worlds.values()].map(async (world) => (await world).close())));

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function withoutNewFields(today: unknown, frozen: unknown): unknown {
  if (Array.isArray(today) && Array.isArray(frozen)) return today.map((item, at) => withoutNewFields(item, frozen[at]));
  if (!isRecord(today) || !isRecord(frozen)) return today;
  return Object.fromEntries(Object.keys(frozen).map((key) => [key, withoutNewFields(today[key], frozen[key])]));
}

/** Objects may have gained fields, at any depth. No field may have changed or gone, and each list keeps its length. */
export function expectKept(today: unknown, frozen: unknown, what?: string) {
  expect(withoutNewFields(today, frozen), what).to.deep.equal(frozen);
}

const NAMING_A_BOT = ["champion", "falseChampion", "ticket", "tickets", "winner", "winners", "recordedWinners"];
const ECHO_FLAG = 2 ** 31;
const FLAGGED_WILD = 2 ** 32 - 1;

/** Where release 2 named an echo or a wild bot by the Referee's flagged id, today gives the bot's number, or 0. */
export function withBotNumbers(frozen: unknown) {
  const numberOf = (id: unknown) => (typeof id !== "number" ? id : id === FLAGGED_WILD ? 0 : id % ECHO_FLAG);
  return JSON.parse(JSON.stringify(frozen), (key, value) => {
    if (!NAMING_A_BOT.includes(key)) return value;
    return Array.isArray(value) ? value.map(numberOf) : numberOf(value);
  });
}

export const idsOf = (items: readonly { id: number }[]) => items.map(({ id }) => id);

/** Every battle and waiting ticket that a release's history ends with, as its own site listed them. */
export function endOfHistory(release: Release) {
  const answers = frozenJson(release, "answers.json");
  const everything = { 1: "limit=100", 2: "kind=all&limit=100" }[release];
  const battles: any[] = answers[`/api/battles?${everything}`].body.items.toReversed();
  const tickets: any[] = answers[`/api/queue?${everything}`].body.items;
  const inState = (state: string) => idsOf(battles.filter((battle) => battle.state === state));
  return { battles, tickets, open: inState("open"), disputable: inState("settled") };
}

/** Serves the arena, once the indexer has caught up. */
export async function serveAtHead(world: World, settings?: Partial<SiteSettings>) {
  const site = await serveWorld(world, settings);
  const head = Number(await getBlockNumber(world.node, { cacheTime: 0 }));
  await until(async () => (await site.api.health()).block === head);
  await until(async () => (await site.api.report({ days: 1 }).catch(() => undefined))?.block === head);
  return site;
}

/** Runs `arena` against this chain. Only the keeper and the watcher need a process of their own. */
export function runArena(world: World, line: string, folder: string, record: string, role?: Role) {
  const env = {
    ARENA_DEPLOYMENT: record,
    ARENA_RPC_URL: world.rpcUrl,
    ARENA_RELAY: world.beaconUrl,
    ARENA_LOCK_DIR: folder,
    ...(role && { ARENA_PRIVATE_KEY: developmentKey(LOCAL_ROLES[role]) }),
  };
  if (/^(keeper|watch) /.test(line)) return runBare("bin/arena.js", line, folder, env);
  return runHere([...line.split(" "), "--dotenv", "/dev/null"], env);
}

/** The release's arena at the end of its history. All suites share it, and what each does to it is undone. */
export function usePlayedArena(release: Release, { eachTestAfresh = true } = {}) {
  const folder = scratchFolder();
  const played = {
    world: undefined as unknown as World,
    /** The same, for the helpers that pay the prices which a record gives. */
    atPricesInForce: undefined as unknown as World,

    /** Runs a command with the frozen record. It must succeed. */
    arena: async (line: string, role?: Role) => {
      const record = frozenPath(release, "deployment.json");
      const { code, stdout, stderr } = await runArena(played.world, line, folder.path, record, role);
      expect(code, `arena ${line}\n${stdout}${stderr}`).to.equal(0);
      return stdout;
    },

    statuses: async (ids: number[]) => {
      return (await readBattles(played.world.connection, ids)).map(({ status }) => status);
    },
  };

  let snapshot: Hex;
  before(async () => {
    if (!worlds.has(release)) worlds.set(release, startPlayedWorld(release));
    const world = await worlds.get(release)!;
    const { inForce } = await readPrices(world.connection);
    Object.assign(played, { world, atPricesInForce: { ...world, deployment: atPrices(world.deployment, inForce) } });
  });
  const [atStart, atEnd] = eachTestAfresh ? [beforeEach, afterEach] : [before, after];
  atStart(async () => void (snapshot = await played.world.node.snapshot()));
  atEnd(() => played.world.node.revert({ id: snapshot }));
  return played;
}
