import { expect } from "chai";
import { GAUNTLET_TACTICS_COUNT, genesOf, MAX_HEAT, starterTraits } from "#rules";
import { botOf, unpackBot, unpackTickets } from "../../packages/client/src/versions/words.ts";
import { alice, arena, DAY, deployment, freshArena, GAUNTLET, keeper, TERMS, WAR } from "./support/arena.ts";
import { now, wait, waitUntil } from "./support/chain.ts";
import { buy, enter, enterFour, eventsOf } from "./support/play.ts";
import { writeBot, writeCounter } from "./support/storage.ts";

async function wordOf(id: number) {
  return unpackBot(await arena.botOf(id));
}

describe("The client's reading of a bot's word", () => {
  beforeEach(freshArena);

  it("finds each field where the contract wrote it, with the top bit of each in use", async () => {
    await writeCounter("leagueCount", 254);
    await arena.addLeague(deployment.referees["war/2"]);
    await writeCounter("botCount", 2 ** 32 - 4);
    const bornAt = 2 ** 35 + 1;
    await waitUntil(bornAt);
    const squad = await buy(alice, 3);
    const past = { wins: 2 ** 19 + 2, losses: 2 ** 19 + 3, finalAt: bornAt + 4, rung: MAX_HEAT + 1 };
    await writeBot(squad[0], past);
    await wait(10 * DAY);
    await enter(alice, squad, 254);

    expect(await wordOf(squad[0])).to.deep.equal({
      ...{ ...starterTraits(squad[0]), bornAt, ...past },
      ...{ entered: true, league: 254, tactics: 0, enteredAt: now(), heat: MAX_HEAT - 2, link: squad[1] },
    });
  });

  it("finds the tactics", async () => {
    await enter(alice, await buy(alice), GAUNTLET, GAUNTLET_TACTICS_COUNT - 1);
    expect(await wordOf(1)).to.include({ league: GAUNTLET, tactics: GAUNTLET_TACTICS_COUNT - 1, enteredAt: now() });
  });

  it("gives the inputs that the contract would hand its Referee", async () => {
    const tickets = await enterFour(WAR);
    const [started] = await eventsOf(arena.connect(keeper).start([tickets]), "BattleStarted");
    const { league, entrants } = unpackTickets(tickets, [...started.fighters]);
    expect(league).to.equal(WAR);
    for (const [place, { squad, tactics }] of entrants.entries()) {
      const fighters = squad.map((bot) => [bot.id, genesOf(bot), bot.bornAt, bot.heat]);
      expect(await arena.entrantOf(tickets[place])).to.deep.equal([fighters, tactics]);
    }
  });

  it("gives the moment until which the contract refuses an entry, on every step of the ladder", async () => {
    const [id] = await buy(alice);
    for (let rung = 0; rung <= MAX_HEAT + 1; rung++) {
      await writeBot(id, { rung, finalAt: now() + 100 });
      await expect(enter(alice, [id]))
        .to.be.revertedWithCustomError(arena, "BotCoolingDown")
        .withArgs(id, botOf(await arena.botOf(id), TERMS).readyAt);
    }
  });
});
