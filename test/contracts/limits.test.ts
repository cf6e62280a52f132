import { expect } from "chai";
import { readQueue } from "#client";
import { MAX_HEAT, recordOf } from "#rules";
import {
  alice,
  arena,
  bots,
  CLASSIC,
  connection,
  DAY,
  freshArena,
  keeper,
  lens,
  liar,
  Mode,
  players,
  TERMS,
  WAR,
} from "./support/arena.ts";
import { now, wait, waitUntil } from "./support/chain.ts";
import { former } from "./support/former.ts";
import {
  battleOf,
  botOf,
  buy,
  enter,
  enterAs,
  enterManyNew,
  enterNew,
  fillPool,
  forge,
  type Foursome,
  lieAboutTitle,
  listed,
  lost,
  openEchoBattle,
  settle,
  settledBattle,
  start,
  startEchoes,
  startEchoSuch,
  won,
  WRONG_FINAL,
} from "./support/play.ts";
import { writeBot, writeCounter } from "./support/storage.ts";

const LAST_ID = 2 ** 30 - 2;
const FULL_RECORD = 2 ** 20 - 1;
const LAST_SECOND = 2 ** 36 - 1;

async function enterFourWith(fields: Parameters<typeof writeBot>[1]) {
  const tickets = [];
  for (const owner of players.slice(0, 4)) {
    const [id] = await buy(owner);
    await writeBot(id, fields);
    await enter(owner, [id]);
    tickets.push(id);
  }
  return tickets as Foursome;
}

describe("At the limit", () => {
  beforeEach(freshArena);

  describe("of ids, which bots and battles share,", () => {
    it("squads fight, and the last bot is a reward that a dispute can move", async () => {
      await writeCounter("botCount", LAST_ID - 13);
      const { id, reward, champion, fighters, inputs } = await settledBattle(WAR, WRONG_FINAL);
      expect([fighters[11], reward]).to.deep.equal([LAST_ID - 1, LAST_ID]);
      await arena.dispute(id);
      expect(await bots.ownerOf(LAST_ID)).to.equal(players[champion]);
      expect((await battleOf(id)).inputs).to.deep.equal(inputs);
      await expect(buy(alice)).to.be.revertedWithCustomError(arena, "IdsExhausted");
    });

    it("the last bot can be bought, entered and listed", async () => {
      await writeCounter("botCount", LAST_ID - 1);
      await expect(buy(alice, 2)).to.be.revertedWithCustomError(arena, "IdsExhausted");
      expect(await enterNew(alice)).to.deep.equal([LAST_ID]);
      const [tickets, next] = await lens.queue(LAST_ID - 1000, 10);
      expect([tickets.map(({ id }) => id), next]).to.deep.equal([[LAST_ID], 0]);
    });

    it("nothing takes the id of a reward that a lie has withheld, so the dispute can mint it", async () => {
      await writeCounter("botCount", LAST_ID - 7);
      const spare = await buy(alice, 3);
      await former.arena.connect(alice).buyStarters(1, { value: TERMS.starterPrice });
      await former.bots.connect(alice).approve(arena, 1);
      const battle = await openEchoBattle(WAR, won);
      await settle([battle], lieAboutTitle(battle));
      for (const send of [() => buy(alice), () => forge(alice, spare), () => arena.connect(alice).bringOver([1])]) {
        await expect(send()).to.be.revertedWithCustomError(arena, "IdsExhausted");
      }
      await enterAs(Mode.Now, alice, spare, WAR);
      await expect(startEchoes([spare[0]])).to.be.revertedWithCustomError(arena, "IdsExhausted");

      await arena.dispute(battle.id);
      expect(await bots.ownerOf(LAST_ID)).to.equal(alice);
      await expect(arena.connect(alice).leaveQueue(spare[0], alice)).to.emit(arena, "Left");
    });

    it("the last battles are drawn from, listed and disputed, and no other starts", async () => {
      const tickets = await enterManyNew(alice, 3);
      await writeCounter("battleCount", LAST_ID - 5);
      const first = await startEchoSuch(tickets[0], lost);
      await settle([first]);
      const last = await startEchoSuch(tickets[1], ({ origins }) => origins.includes(first.id));
      expect([await arena.battleOfTicket(tickets[1]), await arena.openBattles(LAST_ID - 1000, 10)]).to.deep.equal([
        last.id,
        [[LAST_ID - 3], 0],
      ]);
      await expect(startEchoes([tickets[2]])).to.be.revertedWithCustomError(arena, "IdsExhausted");
      await settle([last], WRONG_FINAL);
      expect(await listed(lens.disputableBattles, 1)).to.deep.equal([last.id, first.id]);
      await arena.dispute(last.id);
      expect((await battleOf(last.id)).result).to.include({ verdict: last.verdict });
    });
  });

  describe("of a record", () => {
    it("a last battle fills the wins without touching their neighbours, through a dispute too", async () => {
      const battle = await start(await enterFourWith({ wins: FULL_RECORD - 2 }));
      const before = await Promise.all(battle.tickets.map(botOf));
      await settle([battle], WRONG_FINAL);
      await arena.dispute(battle.id);
      for (const [place, { id, wins, losses, bornAt }] of before.entries()) {
        const added = recordOf(battle.seating, battle.verdict, place);
        expect(await botOf(id)).to.include({
          ...{ wins: wins + added.wins, losses: losses + added.losses },
          ...{ bornAt, lockedUntil: now() + TERMS.disputeWindow },
        });
      }
    });

    it("a bot with no room for a battle, were each of its losses overturned, is refused, and can still be moved", async () => {
      for (const record of [{ wins: FULL_RECORD - 1 }, { losses: (FULL_RECORD - 1) / 2 }]) {
        const [id] = await buy(alice);
        await writeBot(id, record);
        await expect(enter(alice, [id]))
          .to.be.revertedWithCustomError(arena, "BotRecordFull")
          .withArgs(id);
        await expect(bots.connect(alice).transferFrom(alice, keeper, id)).to.emit(bots, "Transfer");
      }
    });

    it("the heaviest and the lightest bots find their groups", async () => {
      const heaviest = await enterFourWith({ wins: FULL_RECORD - 2 });
      const lightest = await enterFourWith({ losses: (FULL_RECORD - 3) / 2 });
      expect([...new Set((await readQueue(connection)).map(({ group }) => group))]).to.deep.equal([2 ** 19 - 2, -2]);
      const mixed: Foursome = [heaviest[0], heaviest[1], lightest[2], lightest[3]];
      await expect(arena.connect(keeper).start([mixed])).to.emit(arena, "StartSkipped");
      await arena.connect(keeper).start([heaviest, lightest]);
      expect(await arena.openBattleCount()).to.equal(2);
    });
  });

  it("of heat, a battle leaves the bot on the top step and free of its ticket", async () => {
    const battle = await start(
      await enterFourWith({ rung: MAX_HEAT + 1, finalAt: now() + TERMS.disputeWindow - 7 * DAY }),
    );
    expect(battle.inputs.entrants[0].squad[0].heat).to.equal(MAX_HEAT);
    await settle([battle]);
    const readyAt = now() + 7 * DAY;
    expect(await botOf(battle.tickets[0])).to.include({ heat: MAX_HEAT, readyAt, entered: false });
  });

  for (const [name, finalAt] of Object.entries({ "32-bit time": 2 ** 32 + 10, "36-bit time": LAST_SECOND })) {
    it(`of ${name}, an echo battle keeps its time without a reward`, async () => {
      await fillPool();
      await waitUntil(finalAt - DAY);
      const battle = await openEchoBattle(CLASSIC, won);
      await waitUntil(finalAt - TERMS.disputeWindow);
      await settle([battle], lieAboutTitle(battle));
      await waitUntil(finalAt - 1);
      await arena.dispute(battle.id);
      const { inputs, result } = await battleOf(battle.id);
      expect([inputs, result!.finalAt, (await botOf(result!.reward)).lockedUntil]).to.deep.equal([
        battle.inputs,
        finalAt,
        finalAt,
      ]);
    });

    it(`of ${name}, a battle is started, settled, disputed and freed`, async () => {
      await waitUntil(finalAt - TERMS.disputeWindow - TERMS.margin);
      const { id, tickets, reward, startedAt } = await settledBattle(CLASSIC, WRONG_FINAL);
      expect(await botOf(tickets[0])).to.include({ bornAt: startedAt, lockedUntil: finalAt, heat: 1 });
      expect((await battleOf(id)).result).to.include({ finalAt });
      expect((await arena.keeperOf(liar)).bondLockedUntil).to.equal(finalAt);

      await waitUntil(finalAt - 1);
      await arena.dispute(id);
      expect(await arena.isLocked(reward)).to.equal(true);
      await wait(1);
      expect(await arena.isLocked(reward)).to.equal(false);
    });
  }
});
