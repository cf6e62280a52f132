import { expect } from "chai";
import { arenaCall, bundled, timeOfRound } from "#client";
import { NEWEST_LEAGUES } from "#rules";
import {
  arena,
  beacon,
  deployment,
  freshArena,
  keeper,
  KEEPERS,
  Skip,
  Status,
  stranger,
  TERMS,
} from "./support/arena.ts";
import { ethers, now, tryOut, wait, waitUntil } from "./support/chain.ts";
import {
  battleOf,
  ENDINGS,
  eventsOf,
  everyBot,
  type Foreseen,
  KINDS,
  rewardGenesOf,
  settle,
  signedRound,
  start,
} from "./support/play.ts";

const { margin, gracePeriod, keeperShare } = TERMS;
const DUE_AFTER = margin + gracePeriod;

function resolve({ id, round }: Foreseen, signature: string = round.signature) {
  return arena.connect(stranger).resolve(id, signature);
}

describe("Resolving", () => {
  beforeEach(freshArena);

  for (const [league, { name }] of NEWEST_LEAGUES.entries()) {
    for (const { ending, open } of ENDINGS) {
      it(`leaves every bot of a ${ending} battle in ${name} as an honest keeper would have, in a pause too`, async () => {
        const battle = await open(league);
        await arena.pause();
        await wait(DUE_AFTER);
        const honest = await tryOut(() => settle([battle]).then(everyBot));
        const [settled] = await eventsOf(resolve(battle), "BattleSettled");
        expect(settled.slice(0, 5)).to.deep.equal([battle.id, stranger.address, battle.seed, battle.verdict, true]);
        expect(settled.rewardGenes).to.equal(rewardGenesOf(battle));
        expect(await everyBot()).to.deep.equal(honest);
        expect(await battleOf(battle.id)).to.include({ status: "resolved", worker: stranger.address });
        expect(await arena.openBattleCount()).to.equal(0);
      });
    }
  }

  for (const { kind, paying, enter, open } of KINDS) {
    describe(`a battle, ${kind},`, () => {
      const share = (keeperShare * BigInt(paying)) / 4n;

      it("lets the game go on with no keeper at all, and pays the whole share to whoever did the work", async () => {
        for (const account of KEEPERS) await arena.removeKeeper(account);
        const tickets = await enter();
        await wait(gracePeriod);
        const battle = await start(tickets, stranger);
        await waitUntil(battle.resolvableAt);
        await resolve(battle);
        await expect(arena.connect(stranger).withdraw(stranger)).to.changeEtherBalance(ethers, stranger, share);
      });

      it("leaves the half for starting to who started, keeper or not", async () => {
        const [byKeeper, tickets] = [await open(), await enter()];
        await wait(gracePeriod);
        const byStranger = await start(tickets, stranger);
        await waitUntil(byStranger.resolvableAt);
        await resolve(byKeeper);
        expect([await arena.creditOf(keeper), await arena.creditOf(stranger)]).to.deep.equal([
          share / 2n,
          share - share / 2n,
        ]);
        await expect(arena.resolve(byStranger.id, byStranger.round.signature)).to.emit(arena, "BattleSettled");
        expect([await arena.creditOf(stranger), await arena.creditOf(await arena.owner())]).to.deep.equal([
          share,
          share - share / 2n,
        ]);
      });

      for (const [who, starter, longer] of [
        ["a keeper", keeper, 0],
        ["a stranger", stranger, gracePeriod],
      ] as const) {
        it(`that ${who} started waits for the grace period after its round was due, to the second`, async () => {
          const tickets = await enter();
          await wait(gracePeriod);
          const battle = await start(tickets, starter);
          expect(battle.resolvableAt).to.equal(now() + DUE_AFTER + longer);
          expect(battle.resolvableAt - timeOfRound(deployment.drand, battle.round.round)).to.be.closeTo(
            gracePeriod,
            deployment.drand.period,
          );
          await waitUntil(battle.resolvableAt - 1);
          await expect(resolve(battle))
            .to.be.revertedWithCustomError(arena, "TooEarly")
            .withArgs(battle.id, now() + 1);
          await wait(1);
          await expect(resolve(battle)).to.emit(arena, "BattleSettled");
        });
      }

      it("needs the signature of its own round, unless the Beacon has it", async () => {
        const [first, second] = [await open(), await open()];
        await wait(DUE_AFTER);
        await expect(resolve(first, "0x")).to.be.revertedWithCustomError(beacon, "MalformedSignature");
        await expect(resolve(first, signedRound(1).signature)).to.be.revertedWithCustomError(beacon, "WrongSignature");
        await resolve(first);
        await expect(resolve(second, "0x")).to.emit(arena, "BattleSettled");
      });

      it("gives it one result, whether the keeper or the Referee comes first", async () => {
        const [settled, resolved] = [await open(), await open()];
        await wait(DUE_AFTER);
        await settle([settled]);
        await resolve(resolved);
        await expect(settle([resolved]))
          .to.emit(arena, "ResultSkipped")
          .withArgs(resolved.id, Skip.NotOpen);
        for (const [battle, status] of [
          [settled, Status.Settled],
          [resolved, Status.Resolved],
          [{ ...resolved, id: 99 }, Status.None],
        ] as const) {
          await expect(resolve(battle))
            .to.be.revertedWithCustomError(arena, "WrongBattleStatus")
            .withArgs(battle.id, status);
        }
      });
    });
  }

  it("several battles takes one transaction, which pays its sender", async () => {
    const battles = [await KINDS[0].open(), await KINDS[1].open(), await KINDS[1].open()];
    await wait(DUE_AFTER);
    const calls = battles.map(({ id, round }) => arenaCall(deployment, "resolve", [id, round.signature]));
    const [call, ...others] = bundled(deployment, calls);
    const settled = await eventsOf(stranger.sendTransaction(call), "BattleSettled");
    expect([others, settled.map(({ settler }) => settler)]).to.deep.equal([[], Array(3).fill(stranger.address)]);
  });
});
