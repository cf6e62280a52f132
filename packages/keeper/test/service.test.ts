import { expect } from "chai";
import { zeroAddress } from "viem";
import { latestRound, PUBLIC_PARAMETERS, QUICKNET, timeOfRound } from "#client";
import { DEFAULTS } from "#keeper";
import { SeededRolls } from "#rules";
import { serve } from "../src/loops.ts";
import { hasWork, planOf } from "../src/plan.ts";
import { recordingLog } from "./doubles.ts";

const BEGIN = QUICKNET.genesisTime + 3_000_000;
const BLOCK_SECONDS = 2;
/** From a pass's first request to its transaction's broadcast. */
const PLANNING_SECONDS = 1;
/** After a round's time, until the relays have it. */
const RELAY_SECONDS = 2;
/** The receipt is polled for. */
const RECEIPT_SECONDS = 1;
const BUSY_PASS = PLANNING_SECONDS + BLOCK_SECONDS + RECEIPT_SECONDS;
const deployment = { parameters: PUBLIC_PARAMETERS, drand: QUICKNET };
const keeper = { admitted: true, bond: PUBLIC_PARAMETERS.bond, bondLockedUntil: 0 };
const leagues = ["classic/1", "gauntlet/1", "war/1"].map((rules, id) => ({ id, rules, open: true }) as any);

const blockAt = (time: number) => Math.floor(time / BLOCK_SECONDS) * BLOCK_SECONDS;

/** The real plan and the real service loop, on a model of a public chain. Each ticket notes when it started and ended. */
async function simulate(seed: number, count: number, meanGap: number) {
  const rolls = new SeededRolls(seed);
  const roll = (most: number) => rolls.int("arrival", 0, most);
  let arrival = BEGIN;
  const tickets = Array.from({ length: count }, (_, id): any => ({
    id,
    owner: `0x${roll(30)}`,
    league: roll(2),
    group: roll(1),
    mode: roll(1) ? "now" : "patient",
    enteredAt: blockAt((arrival += roll(2 * meanGap))),
  }));
  let now = BEGIN;
  let open: any[] = [];
  const stop = new AbortController();

  function pass() {
    const overview = { time: blockAt(now), paused: false, leagues };
    const lag = Math.floor(now) - overview.time;
    const queue = tickets.filter(({ enteredAt, startedAt }) => enteredAt <= overview.time && !startedAt);
    const plan = planOf({ deployment, overview, address: zeroAddress, keeper, queue, open, lag });
    const settle = plan.settle.filter(({ round }) => timeOfRound(QUICKNET, round) + RELAY_SECONDS <= now);
    const nextAt = settle.length < plan.settle.length ? overview.time : plan.nextAt;
    const head = { overview, lag };
    now += PLANNING_SECONDS;
    if (!hasWork({ ...plan, settle })) return { head, effects: [], problems: [], again: false, nextAt };

    const minedAt = blockAt(now) + BLOCK_SECONDS;
    now = minedAt + RECEIPT_SECONDS;
    for (const ticket of settle.flatMap(({ tickets: fighters }: any) => fighters)) ticket.settledAt = minedAt;
    open = open.filter((battle) => !settle.includes(battle));
    const round = latestRound(QUICKNET, minedAt + PUBLIC_PARAMETERS.margin - 1) + 1;
    for (const fighters of plan.starts as unknown as any[][]) {
      for (const ticket of fighters) Object.assign(ticket, { startedAt: minedAt, live: fighters.length > 1 });
      open.push({ league: fighters[0].league, round, tickets: fighters });
    }
    return { head, effects: [{}], problems: [], again: true };
  }

  const sleep = (ms: number) => Promise.resolve(void ((now += ms / 1000) > arrival + 3600 && stop.abort()));
  const service = { clock: { now: () => 1000 * now, sleep }, signal: stop.signal, log: recordingLog().log };
  await serve(service, () => Promise.resolve(pass() as any), DEFAULTS.intervalMs);
  return tickets;
}

describe("a keeper service with the public parameters, by simulation", () => {
  for (const [traffic, count, meanGap] of [
    ["20 tickets a day", 40, 4320],
    ["a ticket a minute", 400, 60],
    ["a ticket every three seconds", 1000, 3],
  ] as const) {
    it(`gives Fight now its result within 60 s, and starts a patient ticket within a pass, with ${traffic}`, async () => {
      const tickets = await simulate(count, count, meanGap);
      const longest = (mode: string, end: string) =>
        Math.max(...tickets.filter((ticket) => ticket.mode === mode).map((ticket) => ticket[end] - ticket.enteredAt));
      const onePass = DEFAULTS.intervalMs / 1000 + BLOCK_SECONDS + BUSY_PASS;
      expect(longest("now", "settledAt")).to.be.within(PUBLIC_PARAMETERS.margin, 60);
      expect(longest("patient", "startedAt")).to.be.within(0, PUBLIC_PARAMETERS.patience + onePass);
      expect(tickets.some(({ live }) => live)).to.equal(meanGap <= 60);
    });
  }
});
