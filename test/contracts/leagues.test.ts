import { expect } from "chai";
import { ZeroAddress } from "ethers";
import { readOverview } from "#client";
import {
  alice,
  arena,
  CLASSIC,
  connection,
  deployment,
  freshArena,
  keeper,
  openLeague,
  players,
  stranger,
  TERMS,
  WAR,
} from "./support/arena.ts";
import { ethers, now, wait, waitUntil } from "./support/chain.ts";
import {
  battleOf,
  botOf,
  buy,
  enter,
  enterFour,
  enterNew,
  type Foursome,
  range,
  settle,
  signedRound,
  start,
} from "./support/play.ts";
import { writeCounter } from "./support/storage.ts";

const ADDED = 3;
const CLASSIC_REFEREE = deployment.referees["classic/1"];

/** Adds a league with a RogueReferee, and opens battle 1 in it. */
async function rogueBattle(squadSize = 1) {
  const referee = await ethers.deployContract("RogueReferee", [squadSize, 1]);
  await openLeague(referee);
  const tickets = [];
  for (const owner of players.slice(0, 4)) {
    const squad = await buy(owner, squadSize);
    await enter(owner, squad, ADDED);
    tickets.push(squad[0]);
  }
  await arena.connect(keeper).start([tickets as Foursome]);
  await wait(TERMS.margin);
  return { referee, round: signedRound((await battleOf(1)).round) };
}

describe("Leagues", () => {
  beforeEach(freshArena);

  it("are appended with their Referee's shape", async () => {
    expect(await arena.addLeague.staticCall(CLASSIC_REFEREE)).to.equal(ADDED);
    await expect(arena.addLeague(CLASSIC_REFEREE))
      .to.emit(arena, "LeagueAdded")
      .withArgs(ADDED, CLASSIC_REFEREE, "classic/1", 1, now() + TERMS.priceNotice);
    await expect(arena.leagueOf(4)).to.be.revertedWithCustomError(arena, "UnknownLeague").withArgs(4);
  });

  it("open when their notice has run, to the second, and never if they are closed before", async () => {
    const [squad, opensAt] = [await buy(alice), now() + TERMS.priceNotice];
    for (let count = 0; count < 2; count++) await arena.addLeague(CLASSIC_REFEREE);
    await arena.closeLeague(ADDED + 1);
    const added = async () => (await readOverview(connection)).leagues.slice(ADDED).map((it) => [it.open, it.opensAt]);
    await waitUntil(opensAt - 1);
    await expect(enter(alice, squad, ADDED))
      .to.be.revertedWithCustomError(arena, "LeagueNotOpenYet")
      .withArgs(ADDED, opensAt);
    expect(await added()).to.deep.equal([
      [false, opensAt],
      [false, undefined],
    ]);
    await wait(1);
    expect(await added()).to.deep.equal([
      [true, undefined],
      [false, undefined],
    ]);
    await expect(enter(alice, squad, ADDED + 1)).to.be.revertedWithCustomError(arena, "LeagueIsClosed");
    await expect(enter(alice, squad, ADDED)).to.emit(arena, "Entered");
  });

  it("need a Referee with code, squads of 1 to 8, and tactics", async () => {
    const referees = [ZeroAddress, stranger.address];
    for (const shape of [
      [0, 1],
      [9, 1],
      [1, 0],
    ]) {
      referees.push(await (await ethers.deployContract("RogueReferee", shape)).getAddress());
    }
    for (const referee of referees) {
      await expect(arena.addLeague(referee)).to.be.revertedWithCustomError(arena, "InvalidReferee").withArgs(referee);
    }
  });

  it("play with squads of 8", async () => {
    const { round } = await rogueBattle(8);
    await arena.connect(keeper).settle(await arena.fingerprint(), [round], [{ battleId: 1, verdict: 7 }]);
    await arena.dispute(1);
    expect((await battleOf(1)).entrants.flatMap(({ squad }) => squad.map(({ id }) => id))).to.deep.equal(range(1, 32));
    const records = await Promise.all(range(1, 32).map(botOf));
    expect(records.map(({ wins }) => wins).sort()).to.deep.equal([0, 0, 1, 2].flatMap((wins) => Array(8).fill(wins)));
  });

  it("number 255 at most", async () => {
    await writeCounter("leagueCount", 254);
    await openLeague(CLASSIC_REFEREE);
    await expect(enter(alice, await buy(alice), 254)).to.emit(arena, "Entered");
    await expect(arena.addLeague(CLASSIC_REFEREE)).to.be.revertedWithCustomError(arena, "TooManyLeagues");
  });

  it("close to entries, while waiting tickets can still start or leave", async () => {
    const [tickets, [waiting]] = [await enterFour(), await enterNew(alice)];
    await expect(arena.closeLeague(CLASSIC)).to.emit(arena, "LeagueClosed").withArgs(CLASSIC);
    await expect(enterNew(alice)).to.be.revertedWithCustomError(arena, "LeagueIsClosed").withArgs(CLASSIC);
    await enterNew(alice, WAR);
    await expect(settle([await start(tickets)])).to.emit(arena, "BattleSettled");
    await expect(arena.connect(alice).leaveQueue(waiting, alice)).to.emit(arena, "Left");
  });

  it("close once, and only if they exist", async () => {
    await arena.closeLeague(CLASSIC);
    await expect(arena.closeLeague(CLASSIC)).to.be.revertedWithCustomError(arena, "LeagueIsClosed");
    await expect(arena.closeLeague(ADDED)).to.be.revertedWithCustomError(arena, "UnknownLeague");
  });

  it("stay closed after a pause, and open only with its end if added during one", async () => {
    const squad = await buy(alice);
    await arena.closeLeague(CLASSIC);
    await arena.pause();
    await openLeague(CLASSIC_REFEREE);
    await expect(enter(alice, squad, ADDED)).to.be.revertedWithCustomError(arena, "EnforcedPause");
    await arena.unpause();
    await expect(enter(alice, squad, CLASSIC)).to.be.revertedWithCustomError(arena, "LeagueIsClosed");
    await expect(enter(alice, squad, ADDED)).to.emit(arena, "Entered");
  });

  describe("with a dishonest Referee", () => {
    it("can cost a keeper that served them its bond", async () => {
      const { referee, round } = await rogueBattle();
      await arena.connect(keeper).settle(await arena.fingerprint(), [round], [{ battleId: 1, verdict: 0 }]);
      await expect(arena.dispute(1)).to.be.revertedWithCustomError(arena, "ResultIsRight");
      await referee.decree(8);
      await expect(arena.dispute(1)).to.be.revertedWithCustomError(arena, "NoVerdict");
      await referee.decree(1);
      await expect(arena.dispute(1)).to.emit(arena, "KeeperRemoved").withArgs(keeper);
    });
  });
});
