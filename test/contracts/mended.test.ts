// Each scene is played on the frozen bytecode of version 2, where it shows a fault, and on today's.
import { expect } from "chai";
import { encodeFunctionData } from "viem";
import {
  arenaCall,
  askArena,
  enterCall,
  enterManyCall,
  forgeCall,
  isReady,
  lensAbi,
  PUBLIC_PARAMETERS,
  readBattles,
  readBots,
  readPool,
  timeOfRound,
  VOID_AFTER_SECONDS,
} from "#client";
import { championOf, gauntlet2, gauntletWeekAt, hashWords, luckOf, STARTER_CLASS } from "#rules";
import { admin, alice, beacon, DAY, freshArena, GAUNTLET, keeper, players, stranger, WAR } from "./support/arena.ts";
import { checkpoint, ethers, now, tryOut, wait, waitUntil } from "./support/chain.ts";
import { range, signedRound } from "./support/play.ts";
import { isTaken, send, Stage } from "./support/stage.ts";
import { poolDigestOf, writeBot } from "./support/storage.ts";

const { gracePeriod, patience, margin, spreadStep } = PUBLIC_PARAMETERS;
const HOUR = 3600;

async function enterFour(stage: Stage, league = 0, prepare = (_: number, __: number): unknown => undefined) {
  const tickets = [];
  for (const [place, owner] of players.slice(0, 4).entries()) {
    const squad = await stage.buy(owner);
    await prepare(squad[0], place);
    tickets.push(await stage.enter(owner, "live", league, squad));
  }
  return tickets;
}

async function strangerStarts(stage: Stage, tickets: number[]) {
  return (await stage.start([tickets], stranger)).length === 1;
}

async function echoBattleOf(stage: Stage, league = 0, squad?: number[]) {
  return (await stage.start([[await stage.enter(alice, "now", league, squad)]]))[0];
}

/** The battles that three starters finish in an hour, on each of so many days. A keeper takes 30 seconds more than it must. */
async function battlesAnHour(stage: Stage, days: number) {
  const [ids, began, counts] = [await stage.buy(alice, 3), now(), [] as number[]];
  for (const day of range(0, days)) {
    await waitUntil(began + day * DAY);
    let count = 0;
    while (now() + 2 * margin + stage.deployment.drand.period <= began + day * DAY + HOUR) {
      const bots = await readBots(stage, ids);
      const ready = bots.filter((bot) => isReady(bot, now()));
      if (ready.length === 0) {
        await waitUntil(Math.min(...bots.map(({ readyAt }) => readyAt), began + day * DAY + HOUR));
        continue;
      }
      await send(
        alice,
        enterManyCall(
          stage.deployment,
          ready.map(({ id }) => ({ league: 0, squad: [id], mode: "now" })),
        ),
      );
      await wait(margin);
      const battles = await stage.start(ready.map(({ id }) => [id]));
      await send(keeper, await stage.settleCall(battles));
      count += battles.length;
    }
    counts.push(count);
  }
  return counts;
}

/** What each scene finds on version 2, and on version 3. */
const SCENES: Record<string, [before: unknown, after: unknown, play: (stage: Stage) => Promise<unknown>]> = {
  "the battles of three starters in an hour, on ten days in a row": [
    Array(10).fill(3),
    Array(10).fill(18),
    (stage) => battlesAnHour(stage, 10),
  ],
  "whether an owner can start, as a stranger, the ticket that it has just switched to now": [
    true,
    false,
    async (stage) => {
      const ticket = await stage.enter(alice, "live");
      await wait(gracePeriod);
      await send(alice, arenaCall(stage.deployment, "fightNow", [ticket]));
      return strangerStarts(stage, [ticket]);
    },
  ],
  "whether a ticket's patience counts towards the keepers' grace period": [
    true,
    false,
    async (stage) => {
      const ticket = await stage.enter(alice, "patient");
      await wait(patience + gracePeriod - 1);
      return strangerStarts(stage, [ticket]);
    },
  ],
  "whether a pause does": [
    true,
    false,
    async (stage) => {
      const tickets = await enterFour(stage);
      await send(admin, arenaCall(stage.deployment, "pause", []));
      await wait(gracePeriod);
      await send(admin, arenaCall(stage.deployment, "unpause", []));
      return strangerStarts(stage, tickets);
    },
  ],
  "whether the time before four spreads meet does": [
    true,
    false,
    async (stage) => {
      const tickets = await enterFour(stage, 0, (id, place) => writeBot(id, { wins: place === 0 ? 2 : 0 }, stage.home));
      await wait(spreadStep);
      return strangerStarts(stage, tickets);
    },
  ],
  "whether a stranger's echo battle can be resolved as its round appears": [
    true,
    false,
    async (stage) => {
      const ticket = await stage.enter(alice, "now");
      await wait(gracePeriod);
      const [{ id, round }] = await stage.start([[ticket]], stranger);
      await waitUntil(timeOfRound(stage.deployment.drand, round));
      return isTaken(stranger, arenaCall(stage.deployment, "resolve", [id, signedRound(round).signature]));
    },
  ],
  "whether a stranger's live battle has the short margin": [
    true,
    false,
    async (stage) => {
      const tickets = await enterFour(stage);
      await wait(gracePeriod);
      const [{ round }] = await stage.start([tickets], stranger);
      return timeOfRound(stage.deployment.drand, round) < now() + margin + gracePeriod;
    },
  ],
  "whether generations 0, 0, 1 meet the pool of 1, 1, 1": [
    true,
    false,
    async (stage) => {
      const classes = [];
      for (const generations of [
        [0, 0, 1],
        [1, 1, 1],
      ]) {
        const squad = await stage.buy(alice, 3);
        for (const [place, id] of squad.entries()) await writeBot(id, { generation: generations[place] }, stage.home);
        classes.push((await echoBattleOf(stage, WAR, squad)).echo!.class);
      }
      return classes[0] === classes[1];
    },
  ],
  "the titles of four equal bots, oldest first, in quarters of 200 seeds": [
    [0, 0, 0, 4],
    [1, 1, 1, 1],
    async (stage) => {
      const [battle] = await stage.start([await enterFour(stage, 0, (id) => writeBot(id, { genes: 3 }, stage.home))]);
      const champions = [];
      for (const first of range(0, 10)) {
        const seeded = range(20 * first, 20).map((number) => ({ battle, seed: hashWords(number) }));
        champions.push(
          ...(await askArena(stage, seeded)).map((verdict, at) => championOf(luckOf(seeded[at].seed).seating, verdict)),
        );
      }
      return range(0, 4).map((place) => Math.round(champions.filter((champion) => champion === place).length / 50));
    },
  ],
  "whether an echo battle can be voided with its round on record": [
    true,
    false,
    async (stage) => {
      const { id, round } = await echoBattleOf(stage);
      await wait(VOID_AFTER_SECONDS);
      await (beacon.attach(stage.deployment.contracts.beacon) as typeof beacon).record(
        round,
        signedRound(round).signature,
      );
      return isTaken(alice, arenaCall(stage.deployment, "voidBattle", [id]));
    },
  ],
  "the echoes that a voided battle leaves": [
    1,
    0,
    async (stage) => {
      const { id } = await echoBattleOf(stage);
      await wait(VOID_AFTER_SECONDS);
      await send(alice, arenaCall(stage.deployment, "voidBattle", [id]));
      return (await readPool(stage, { league: 0, class: STARTER_CLASS })).size;
    },
  ],
  "a battle with a result from before a reorg, if its pool's digest differs, and if only after 56 bits": [
    ["open", "settled"],
    ["open", "open"],
    async (stage) => {
      const [first, second, ticket] = await stage.buy(alice, 3);
      const fillPool = async (id: number) => {
        await send(keeper, await stage.settleCall([await echoBattleOf(stage, 0, [id])]));
        return poolDigestOf(stage.home);
      };
      const orphan = await tryOut(async () => {
        const { head } = await fillPool(first);
        const battle = await echoBattleOf(stage, 0, [ticket]);
        return { head, call: await stage.settleCall([battle]), at: now() };
      });
      const statusAfterReorg = async (collides: boolean) => {
        const pool = await fillPool(second);
        if (collides) await pool.setHead(orphan.head);
        const { id } = await echoBattleOf(stage, 0, [ticket]);
        await waitUntil(orphan.at);
        await send(keeper, orphan.call);
        return (await readBattles(stage, [id]))[0].status;
      };
      return [await tryOut(() => statusAfterReorg(false)), await statusAfterReorg(true)];
    },
  ],
  "whether a keeper that waits gets another Gauntlet week": [
    true,
    false,
    async (stage) => {
      const [tickets, { name }] = [await enterFour(stage, GAUNTLET), gauntletWeekAt(gauntlet2, now())];
      await wait(7 * DAY);
      const [{ inputs }] = await stage.start([tickets]);
      return gauntletWeekAt(gauntlet2, inputs!.startedAt).name !== name;
    },
  ],
  "whether the Forge washes off the cooldown of a cooler parent": [
    true,
    false,
    async (stage) => {
      const ids = await stage.buy(alice, 3);
      // The first is hotter and ready. The second rests for hours yet.
      await writeBot(ids[0], { rung: 10, finalAt: now() - 16 * HOUR }, stage.home);
      await writeBot(ids[1], { rung: 8, finalAt: now() }, stage.home);
      const [a, b, c] = await readBots(stage, ids);
      await send(alice, forgeCall(stage.deployment, [a, b, c], a.modules));
      return isTaken(alice, enterCall(stage.deployment, { league: 0, squad: [ids[2] + 1] }));
    },
  ],
  "a battle whose result is in a batch with starts, when a pause comes first": [
    "open",
    "settled",
    async (stage) => {
      const battle = await echoBattleOf(stage);
      const call = await stage.settleCall([battle], [[await stage.enter(alice, "now")]]);
      await send(admin, arenaCall(stage.deployment, "pause", []));
      await isTaken(keeper, call);
      return (await readBattles(stage, [battle.id]))[0].status;
    },
  ],
  "whether a league that the admin adds opens at once": [
    true,
    false,
    async (stage) => {
      await send(admin, arenaCall(stage.deployment, "addLeague", [stage.deployment.referees["classic/1"]]));
      return isTaken(alice, enterCall(stage.deployment, { league: 3, squad: await stage.buy(alice), tactics: 0 }));
    },
  ],
  "whether an idle look costs more with 110 tickets than with 10": [
    true,
    false,
    async (stage) => {
      const data = encodeFunctionData({
        abi: lensAbi,
        functionName: "pulse",
        args: [ethers.ZeroAddress as "0x", true],
      });
      const costs = [];
      for (const count of [10, 50, 50]) {
        const entries = (await stage.buy(alice, count)).map((id) => ({ league: 0, squad: [id] }));
        await send(alice, enterManyCall(stage.deployment, entries));
        costs.push(
          (await (await stranger.sendTransaction({ to: stage.deployment.contracts.lens, data })).wait())!.gasUsed,
        );
      }
      return costs[2] !== costs[0];
    },
  ],
};

describe("Version 3 mends", () => {
  let stages: Stage[];
  let restore: () => Promise<void>;

  before(async () => {
    await freshArena();
    stages = [await Stage.of(2), await Stage.of(3)];
    restore = await checkpoint();
  });

  for (const [what, [before, after, play]] of Object.entries(SCENES)) {
    it(what, async () => {
      const found = [];
      for (const stage of stages) found.push(await restore().then(() => play(stage)));
      expect(found).to.deep.equal([before, after]);
    });
  }
});
