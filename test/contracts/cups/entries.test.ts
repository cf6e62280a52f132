import { expect } from "chai";
import { artifacts } from "hardhat";
import { type Address, type Hex, parseEther, zeroAddress, zeroHash } from "viem";
import * as lib from "#client";
import { addCups } from "#node";
import { hashWords } from "#rules";
import { storedTermsOf } from "../../../packages/client/src/cups/words.ts";
import * as chain from "./chain.ts";
import { admin, alice, bob, carol, DAY, deployment, FEE, host, now, refusal, send, stranger } from "./chain.ts";
import { Table } from "./table.ts";

const STAKE = parseEther("0.01");
const SECRET = "0123456789abcdef0123456789abcdef";
const NO_ENTRY = { seal: zeroHash, round: 0n, ciphertext: "0x", pass: "0x" } as const;

describe("Hosting a cup", () => {
  beforeEach(chain.freshChain);

  function hostWith(change: object, value = 0n, at = deployment) {
    const terms = { ...storedTermsOf(at, new Table().terms), ...change };
    return send(host, lib.cupsCall(at, "host", [terms, NO_ENTRY], value));
  }

  it("keeps every term, and numbers cups from 1", async () => {
    const plan = { league: "war", title: "Küche <b>&</b> 🏆", places: 5, generation: 9, stake: 3n, prize: 7n };
    const table = await Table.of({ ...plan, format: "own-bots", hostPaysFees: true, guests: [alice, bob, carol] });
    expect(await lib.readCup(table.connection, 1)).to.deep.include({ ...table.terms, id: 1, host, status: "open" });
    expect(await chain.balanceOf(deployment.cups!.address)).to.equal(7n + 5n * FEE);
    await expect(lib.readCup(table.connection, 2)).to.be.rejectedWith("There is no cup 2.");
  });

  it("takes each term at its limit, and refuses it one beyond", async () => {
    const guests = (count: number) => Array.from({ length: count }, (_, at) => hashWords(at).slice(0, 42));
    const limits = [
      ["closesAt", now() + 1, now()],
      ["closesAt", now() + 14 * DAY, now() + 14 * DAY + 1],
      ["league", 2, 3],
      ["places", 2, 1],
      ["places", 64, 65],
      ["generation", 9, 10],
      ["title", "é".repeat(32), `${"é".repeat(32)}!`],
      ["guests", guests(2), guests(1)],
      ["guests", guests(128), guests(129)],
    ] as const;
    for (const [term, allowed, refused] of limits) {
      await hostWith({ [term]: allowed });
      expect(await refusal(hostWith({ [term]: refused })), term).to.equal("InvalidCupTerm");
    }
    expect(await refusal(hostWith({ guests: guests(2), linkKey: alice }))).to.equal("InvalidCupTerm");
  });

  it("costs exactly the prize and the fees that the host takes on", async () => {
    for (const value of [9n + 16n * FEE, 11n + 16n * FEE])
      expect(await refusal(hostWith({ prize: 10n, hostPaysFees: true }, value))).to.equal("WrongPayment");
  });

  it("takes a prize but no stake where the deployment forbids stakes", async () => {
    const cups = { runningFee: FEE, allowsStakes: false };
    const strict = await addCups(chain.adminWallet, { ...deployment, cups: undefined }, { cups, build: chain.build });
    expect(await refusal(hostWith({ stake: 1n }, 0n, strict))).to.equal("StakesForbidden");
    expect(() => new Table({ stake: 1n }, strict)).to.throw("take no stakes");
    await hostWith({ prize: 1n }, 1n, strict);
  });

  it("refuses a Referee whose code is not the one that Cups was deployed with", async () => {
    const address = deployment.cups!.referees["classic/1"];
    await chain.client.setCode({ address, bytecode: (await artifacts.readArtifact("Puppet")).deployedBytecode as Hex });
    expect(await refusal(hostWith({}))).to.equal("InvalidReferee");
  });

  it("enters the host in the same transaction, whichever id the cup gets", async () => {
    const table = new Table({ places: 2, stake: STAKE, linkKey: lib.linkKeyOf(SECRET) });
    const own = await table.seal(alice);
    await Table.of();
    await table.host(alice, own);
    await table.enter(bob, { pass: await lib.signPass(deployment, 2, bob, SECRET) });
    await table.open();
    expect(await table.states()).to.deep.equal(["legal", "legal"]);
  });

  it("lets the host cancel, until somebody else is in", async () => {
    const table = await Table.of({ stake: STAKE, prize: 5n }, [host, alice]);
    expect(await refusal(table.callOff(host))).to.equal("CannotCallOff");
    await table.leave(host);
    expect(await refusal(table.callOff(host))).to.equal("CannotCallOff");
    await table.leave(alice);
    await table.enter(host);
    expect(await refusal(table.callOff(alice))).to.equal("CannotCallOff");
    expect(lib.cupRightsOf(deployment, await table.read(), host, now()).cancel).to.equal(true);

    await table.callOff(host);
    expect(await table.creditOf(host)).to.equal(5n + STAKE + FEE);
    expect(await table.stage()).to.include({ name: "called-off", calledOff: "cancelled" });
    expect(await refusal(table.callOff(host))).to.equal("WrongCupStatus");
    expect(await refusal(table.enter(bob))).to.equal("WrongCupStatus");
  });
});

describe("Entering a cup", () => {
  beforeEach(chain.freshChain);

  it("costs exactly the stake and the fee, once for each address", async () => {
    const table = await Table.of({ stake: STAKE });
    const call = lib.enterCupCall(deployment, await table.read(), await table.seal(alice));
    expect(call.value).to.equal(STAKE + FEE);
    for (const value of [call.value - 1n, call.value + 1n])
      expect(await refusal(send(alice, { ...call, value }))).to.equal("WrongPayment");
    await send(alice, call);
    expect(await refusal(send(alice, call))).to.equal("AlreadyInCup");
  });

  it("refuses an empty seal, a ciphertext of another size, and one for another round", async () => {
    const table = await Table.of();
    for (const twist of [
      { seal: zeroHash },
      ...[0, 159, 161, 100_000].map((bytes) => ({ ciphertext: `0x${"ab".repeat(bytes)}` as const })),
    ])
      expect(await refusal(table.enter(alice, twist))).to.equal("MalformedSeal");
    expect(await refusal(table.enter(alice, { round: table.timelockRound - 1 }))).to.equal("WrongTimelockRound");
  });

  it("locks seals for a margin after closing, and a grace period more where there is a pot", async () => {
    const { margin, gracePeriod } = deployment.parameters;
    for (const [pot, delay] of [
      [{}, margin],
      [{ stake: 1n }, margin + gracePeriod],
      [{ prize: 1n }, margin + gracePeriod],
    ] as const) {
      const { timelockRound, closesAt } = await (await Table.of(pot)).read();
      expect(lib.timeOfRound(deployment.drand, timelockRound)).to.equal(closesAt + delay);
    }
  });

  it("lets an entrant change, so that only the new secret opens", async () => {
    const table = await Table.of({ places: 2 }, [alice]);
    const old = table.secrets.get(alice)!;
    const { secret } = await table.change(alice);
    expect(await refusal(table.change(bob))).to.equal("NotInCup");
    await table.enter(bob);
    table.secrets.set(alice, old);
    expect(await refusal(table.open([alice]))).to.equal("WrongOpening");
    await send(alice, lib.openEntryCall(deployment, await table.read(), secret));
    expect(await table.states()).to.deep.equal(["legal", "sealed"]);
  });

  it("lets an entrant leave with all that it paid, and come back", async () => {
    const table = await Table.of({ stake: STAKE }, [alice, bob, carol]);
    const before = await chain.balanceOf(stranger);
    expect(await refusal(table.leave(alice, zeroAddress))).to.equal("PaymentRefused");
    await table.leave(alice, stranger);
    expect(await chain.balanceOf(stranger)).to.equal(before + STAKE + FEE);
    expect(await refusal(table.leave(alice))).to.equal("NotInCup");
    await table.enter(alice);
    expect((await table.read()).entries.map(({ entrant }) => entrant)).to.deep.equal([carol, bob, alice]);
  });

  for (const [how, barred, close] of [
    ["the last place is taken", "full", (table: Table) => table.enter(carol)],
    ["the time is up", "closed", (table: Table) => chain.waitUntil(table.terms.closesAt)],
  ] as const) {
    it(`freezes the entries when ${how}, and lets none be opened before`, async () => {
      const table = await Table.of({ places: 3 }, [alice, bob]);
      await chain.waitUntil(table.terms.closesAt - 1);
      expect(await refusal(table.open([alice]))).to.equal("EntriesNotClosed");
      expect(await refusal(table.open([], { withRound: true }))).to.equal("EntriesNotClosed");
      const early = await table.read();
      expect(() => lib.openEntryCall(deployment, early, table.secrets.get(alice)!)).to.throw("still takes entries");

      await close(table);
      for (const attempt of [() => table.enter(stranger), () => table.change(alice), () => table.leave(alice)])
        expect(await refusal(attempt())).to.equal("EntriesClosed");
      const rightsOf = async (account: Address) => lib.cupRightsOf(deployment, await table.read(), account, now());
      expect(await rightsOf(stranger)).to.include({ barred });
      expect(await rightsOf(alice)).to.include({ change: false, openOwn: true });
    });
  }

  it("admits to a cup with guests only those on the list, and not even its host", async () => {
    const table = await Table.of({ guests: [alice, bob], places: 3 }, [bob]);
    for (const pass of ["0x", "0x00", "0x02", "0x0000"] as const) {
      for (const outsider of [stranger, host])
        expect(await refusal(table.enter(outsider, { pass }))).to.equal("NotInvited");
    }
    expect(lib.cupRightsOf(deployment, await table.read(), stranger, now()).barred).to.equal("not-invited");
    await table.enter(alice);
  });

  it("admits nobody to a link's cup with a pass that was seen in a transaction, or made for another cup", async () => {
    const plan = { linkKey: lib.linkKeyOf(SECRET) };
    const [table, other] = [await Table.of(plan), await Table.of(plan)];
    const pass = await lib.signPass(deployment, table.id, alice, SECRET);
    const forged = await lib.signPass(deployment, table.id, stranger, "f".repeat(32));
    for (const stolen of [pass, forged, "0x", `0x${"00".repeat(65)}`] as const)
      expect(await refusal(table.enter(stranger, { pass: stolen }))).to.equal("NotInvited");
    expect(await refusal(other.enter(alice, { pass }))).to.equal("NotInvited");
    await table.enter(alice, { pass });
  });

  it("takes a copied seal, which keeps nobody out and can never be opened", async () => {
    const table = await Table.of({ places: 3, stake: STAKE }, [bob]);
    const original = await table.seal(alice);
    await table.enter(host, original);
    await table.enter(alice, original);
    expect(await refusal(table.open([host]))).to.equal("WrongOpening");
    const { champion } = await table.play([alice, bob]);
    expect(await table.states()).to.deep.equal(["legal", "sealed", "legal"]);
    expect(await table.creditOf(champion!)).to.equal(3n * STAKE);
  });

  it("notes the block of an entry by Arbitrum's own number where the chain has one", async () => {
    const table = await Table.of();
    const { deployedBytecode } = await artifacts.readArtifact("StandInArbSys");
    await chain.client.setCode({ address: `0x${"64".padStart(40, "0")}`, bytecode: deployedBytecode as Hex });
    const { blockNumber } = await send(
      alice,
      lib.enterCupCall(deployment, await table.read(), await table.seal(alice)),
    );
    expect((await table.read()).entries[0].sealedIn).to.equal(Number(blockNumber) + 400_000_000);
  });

  it("is stopped by a pause, as hosting is, and nothing else is", async () => {
    const table = await Table.of({ stake: STAKE }, [alice, bob, carol]);
    await send(admin, lib.arenaCall(deployment, "pause", []));
    expect(await refusal(Table.of())).to.equal("EnforcedPause");
    expect(await refusal(table.enter(stranger))).to.equal("EnforcedPause");
    await table.change(alice);
    await table.leave(carol);
    const { champion } = await table.play();
    await send(champion!, lib.withdrawCupCreditCall(deployment, champion!));
  });
});
