import { expect } from "chai";
import { type Address, encodeFunctionData, parseAbi, parseEther } from "viem";
import { readContract } from "viem/actions";
import * as lib from "#client";
import * as rules from "#rules";
import * as chain from "./chain.ts";
import { alice, bob, carol, client, dave, deployment, FEE, host, keeper, now, players } from "./chain.ts";
import { refusal, send, stranger, wait, waitUntil } from "./chain.ts";
import { Table } from "./table.ts";

const STAKE = parseEther("0.01");
const PRIZE = parseEther("0.5");
const EIGHTH = FEE / 8n;
const { margin, gracePeriod, disputeWindow } = deployment.parameters;
const connection = { client, deployment };

function record(round: number) {
  const args = [BigInt(round), chain.signedRound(round).signature] as const;
  const data = encodeFunctionData({ abi: lib.beaconAbi, functionName: "record", args });
  return send(stranger, { to: deployment.contracts.beacon, data, value: 0n });
}

describe("A whole cup", () => {
  beforeEach(chain.freshChain);

  for (const league of rules.NEWEST_LEAGUES) {
    for (const format of lib.CUP_FORMATS) {
      it(`of 11 in ${league.name}, ${format}, with one entry unopened, ends as the rules play it`, async () => {
        const entrants = players.slice(0, 11);
        const table = await Table.of({ league: league.key, format, stake: STAKE, prize: PRIZE }, entrants);
        const cup = await table.play(entrants.slice(1));
        const played = rules.playCup(league, lib.fieldOfCup(cup), cup.seed!);
        expect(cup.verdicts).to.have.length(5);
        expect(cup.verdicts).to.deep.equal(played.fights.map(({ verdict }) => verdict));
        expect(cup.champion).to.equal(entrants[played.champion!]);
        expect(lib.cupProblems(cup)).to.deep.equal([]);

        for (const fight of lib.fightsOf(cup)) {
          const call = { ...lib.onCups(connection), functionName: "fightOf", args: [cup.id, fight.index] } as const;
          const [entries, { seed, startedAt, entrants: handed }] = await readContract(client, call);
          expect(entries).to.deep.equal([0, 1, 2, 3].map((place) => rules.cupEntryAt(fight, place)));
          expect([seed, startedAt]).to.deep.equal([fight.seed, cup.closesAt]);
          const squads = handed.map(({ squad }) =>
            squad.map(({ genes, ...bot }) => ({ ...bot, ...rules.traitsOf(genes) })),
          );
          expect(squads).to.deep.equal(fight.inputs.entrants.map(({ squad }) => squad));
        }

        expect(await table.creditOf(cup.champion!)).to.equal(11n * STAKE + PRIZE);
        expect(await table.creditOf(alice)).to.equal(FEE - EIGHTH);
        expect(await table.creditOf(keeper)).to.equal(10n * FEE + EIGHTH);
        for (const owed of [cup.champion!, alice, keeper])
          await send(owed, lib.withdrawCupCreditCall(deployment, owed));
        expect(await chain.balanceOf(deployment.cups!.address)).to.equal(0n);
      });
    }
  }

  it("is found wanting by the library if a verdict, the champion or a lineup is not the rules'", async () => {
    const cup = await (await Table.of({}, players.slice(0, 5))).play();
    const loser = players.find((entrant) => entrant !== cup.champion);
    expect(lib.cupProblems({ ...cup, verdicts: cup.verdicts.with(1, cup.verdicts[1] ^ 4) })[0]).to.match(/^Fight 2 /);
    expect(lib.cupProblems({ ...cup, champion: loser })[0]).to.match(/did not win/);
    expect(lib.cupProblems({ ...cup, verdicts: cup.verdicts.slice(0, 1) })[0]).to.match(/did not win/);
    expect(lib.cupProblems({ ...cup, generation: 4 })[0]).to.match(/is illegal/);
    expect(lib.cupProblems({ ...cup, rules: "unverified" })[0]).to.match(/does not know/);
  });

  it("gives a challenge its result a margin after the last opening, well within two minutes", async () => {
    const table = await Table.of({ places: 2, stake: STAKE }, [alice, bob]);
    for (const entrant of [alice, bob]) await table.open([entrant], { from: entrant });
    const openedAt = now();
    expect((await table.finish()).endedAt).to.equal(openedAt + margin);
    expect(margin).to.be.at.most(30);
  });

  it("has the same result whether it is judged at once, fight by fight, or a week late", async () => {
    const ways = [
      (table: Table) => table.judge(),
      async (table: Table) => {
        for (let upTo = 1; upTo <= 4; upTo++) await table.judge(upTo, players[20 + upTo]);
      },
      (table: Table) => wait(7 * chain.DAY).then(() => table.judge(4, stranger)),
    ];
    const results = new Set<string>();
    for (const judge of ways) {
      await chain.freshChain();
      const table = await Table.of({ league: "gauntlet" }, players.slice(0, 7));
      await table.openOnly();
      await table.draw();
      await judge(table);
      const { verdicts, champion, status } = await table.read();
      results.add(JSON.stringify([status, verdicts, champion]));
    }
    expect([...results]).to.have.length(1);
    expect([...results][0]).to.include("won");
  });

  it("judges no fight twice, and none with a wrong signature", async () => {
    const table = await Table.of({}, players.slice(0, 3));
    await table.openOnly();
    await table.draw();
    const wrong = chain.signedRound(table.timelockRound).signature;
    expect(await refusal(send(keeper, lib.cupsCall(deployment, "judge", [table.id, wrong, 1])))).to.equal(
      "WrongSignature",
    );
    await table.judge(1);
    expect(await refusal(table.judge(1))).to.equal("AlreadyJudged");
    await table.judge(2);
    expect(await refusal(table.judge(3))).to.equal("WrongCupStatus");
    const beyond = readContract(client, { ...lib.onCups(connection), functionName: "fightOf", args: [table.id, 2] });
    expect(await refusal(beyond)).to.equal("NoSuchFight");
  });
});

describe("The opening of a cup", () => {
  beforeEach(chain.freshChain);

  it("does not run out while drand is down, so that opening one's own entry takes no pot", async () => {
    const table = await Table.of({ places: 2, stake: STAKE }, [alice, bob]);
    await waitUntil(table.unlocksAt + 29 * chain.DAY);
    await table.open([alice], { from: alice });
    await wait(disputeWindow);
    expect(await refusal(table.draw(alice))).to.equal("OpeningNotEnded");
    expect(await table.stage()).to.include({ name: "opening", until: undefined });
  });

  for (const [pot, time] of [
    [{}, gracePeriod],
    [{ stake: 1n }, disputeWindow],
    [{ prize: 1n }, disputeWindow],
  ] as const) {
    it(`lasts ${time} s from when Cups first finds the round, with ${Object.keys(pot)[0] ?? "no pot"}`, async () => {
      const table = await Table.of(pot, [alice, bob, carol]);
      await waitUntil(table.unlocksAt);
      await record(table.timelockRound);
      await wait(5 * chain.DAY);
      await table.open([alice]);
      const endsAt = now() + time;
      await waitUntil(endsAt - 1);
      await table.open([bob], { withRound: true });
      expect(await table.stage()).to.include({ name: "opening", until: endsAt });
      expect(await refusal(table.draw())).to.equal("OpeningNotEnded");
      await waitUntil(endsAt);
      expect(await refusal(table.open([carol]))).to.equal("OpeningEnded");
      await table.draw();
    });
  }

  it("skips an entry that is open, and pays once for each", async () => {
    const table = await Table.of({ places: 3 }, [alice, bob, carol]);
    await table.open([alice], { from: stranger });
    await table.open([alice, bob, bob, carol]);
    expect([await table.creditOf(stranger), await table.creditOf(keeper)]).to.deep.equal([EIGHTH, 2n * EIGHTH]);
  });

  it("is followed by a seed that nobody could know while an entry could be withheld", async () => {
    const [first, second] = [await Table.of({ places: 2 }, [alice, bob]), await Table.of({ places: 2 }, [alice, bob])];
    for (const table of [first, second]) await table.open();
    const seedTimeOf = async (table: Table) => lib.timeOfRound(deployment.drand, (await table.read()).seedRound!);
    await wait(gracePeriod - 1);
    expect(await refusal(first.draw(alice))).to.equal("DrawReserved");
    await first.draw();
    expect(await seedTimeOf(first)).to.equal(now() + margin);
    expect(await refusal(first.draw())).to.equal("WrongCupStatus");
    await wait(1);
    await second.draw(alice);
    expect(await seedTimeOf(second)).to.equal(now() + margin + gracePeriod);
  });

  it("gives no short margin to a keeper that has taken back its bond", async () => {
    const table = await Table.of({ places: 2 }, [alice, bob]);
    await table.open();
    await send(keeper, lib.arenaCall(deployment, "withdrawBond", [1n, keeper]));
    expect(await refusal(table.draw())).to.equal("DrawReserved");
  });
});

describe("A cup's money", () => {
  beforeEach(chain.freshChain);

  const creditsOf = (table: Table, ...accounts: Address[]) => Promise.all(accounts.map((each) => table.creditOf(each)));

  it("goes to a lone legal entry, with the stakes of those who withheld theirs, at anyone's call", async () => {
    const table = await Table.of({ stake: STAKE, prize: PRIZE }, [alice, bob, carol]);
    await table.openOnly([bob]);
    await table.draw(stranger);
    expect(await table.read()).to.include({ champion: bob, seedRound: undefined });
    const expected = [FEE - EIGHTH, 3n * STAKE + PRIZE + FEE - 2n * EIGHTH, 3n * EIGHTH, 0n];
    expect(await creditsOf(table, alice, bob, stranger, host)).to.deep.equal(expected);
  });

  it("goes back in one transaction if the cup closes with one entry", async () => {
    const table = await Table.of({ stake: STAKE, prize: PRIZE, hostPaysFees: true }, [alice]);
    await waitUntil(table.terms.closesAt);
    expect(await table.stage()).to.include({ name: "called-off", calledOff: "too-few-entries" });
    expect(await refusal(table.open())).to.equal("TooFewEntries");
    const before = await chain.balanceOf(dave);
    await send(alice, lib.callOffCupCall(deployment, table, dave));
    expect(await chain.balanceOf(dave)).to.equal(before + STAKE);
    expect(await creditsOf(table, alice, host)).to.deep.equal([0n, PRIZE + 16n * FEE]);
  });

  it("goes back if no entry is legal, but for the fees that paid for finding that out", async () => {
    const table = await Table.of({ stake: STAKE, prize: PRIZE }, [alice]);
    await table.enter(bob, { tactics: 9 });
    await table.play([bob]);
    expect(await table.stage()).to.include({ calledOff: "no-legal-entry" });
    const expected = [STAKE + FEE - EIGHTH, STAKE + FEE - 2n * EIGHTH, PRIZE, 3n * EIGHTH];
    expect(await creditsOf(table, alice, bob, host, keeper)).to.deep.equal(expected);
  });

  for (const awaited of ["timelock", "seed"]) {
    async function stalled() {
      const table = await Table.of({ places: 2, stake: STAKE, prize: PRIZE, hostPaysFees: true }, [alice, bob]);
      if (awaited === "seed") await table.open().then(() => table.draw());
      const { giveUpAt, step } = await table.stage();
      expect(giveUpAt).to.equal(lib.timeOfRound(deployment.drand, step!.round!) + 30 * chain.DAY);
      await waitUntil(giveUpAt! - 1);
      expect(await refusal(table.callOff(host))).to.equal("CannotCallOff");
      await wait(1);
      return { table, round: step!.round! };
    }

    it(`goes back once the ${awaited}'s round is 30 days late`, async () => {
      const { table } = await stalled();
      await table.callOff(stranger);
      expect(await table.stage()).to.include({ calledOff: "no-round" });
      const fees = 2n * FEE - (await table.creditOf(keeper));
      expect(await creditsOf(table, alice, bob, host)).to.deep.equal([STAKE, STAKE, PRIZE + fees]);
    });

    it(`does not go back once the ${awaited}'s round is recorded, however late`, async () => {
      const { table, round } = await stalled();
      await record(round);
      expect(await refusal(table.callOff(alice))).to.equal("CannotCallOff");
      if (awaited === "timelock") await table.open();
      expect((await table.finish(stranger)).status).to.equal("won");
    });
  }

  it("is neither lost nor held up by an entrant that refuses ether, or that calls back", async () => {
    const puppet = await chain.ethers.deployContract("Puppet");
    const wallet = (await puppet.getAddress()) as Address;
    const abi = parseAbi(["function execute(address, bytes) payable"]);
    const through = ({ to, data, value }: lib.Call) =>
      send(stranger, { to: wallet, data: encodeFunctionData({ abi, args: [to, data] }), value });
    const other = await Table.of({ stake: STAKE }, [carol, dave]);
    const table = await Table.of({ stake: STAKE }, [alice]);
    const enter = async () => {
      const entry = await table.seal(wallet);
      table.secrets.set(wallet, entry.secret);
      await through(lib.enterCupCall(deployment, await table.read(), entry));
    };

    await enter();
    const leave = lib.leaveCupCall(deployment, table, wallet);
    await puppet.answerOnceWith(leave.to, leave.data);
    await through(leave);
    expect(await chain.balanceOf(wallet)).to.equal(STAKE + FEE);

    await enter();
    await waitUntil(table.unlocksAt + 60);
    await table.play([wallet]);
    const [owed, withdraw] = [await table.creditOf(wallet), lib.withdrawCupCreditCall(deployment, wallet)];
    await puppet.answerOnceWith(withdraw.to, withdraw.data);
    await through(withdraw);
    expect(await chain.balanceOf(wallet)).to.equal(STAKE + FEE + owed);

    await puppet.refuseEverything();
    const { champion } = await other.play();
    expect(await refusal(send(champion!, withdraw))).to.equal("PaymentRefused");
    await send(champion!, lib.withdrawCupCreditCall(deployment, champion!));
    expect(await refusal(send(champion!, withdraw))).to.equal("NothingToWithdraw");
  });

  it("cannot be paid in once and counted twice through multicall", async () => {
    const table = new Table({ prize: PRIZE });
    const { data, value } = lib.hostCupCall(deployment, table.terms);
    expect(await refusal(send(host, lib.cupsCall(deployment, "multicall", [[data, data]])))).to.equal("WrongPayment");
    await expect(send(host, lib.cupsCall(deployment, "multicall", [[data, data]], value))).to.be.rejectedWith(Error);
  });
});
