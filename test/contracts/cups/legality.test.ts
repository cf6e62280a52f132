import { expect } from "chai";
import { toHex } from "viem";
import { getCode, getStorageAt } from "viem/actions";
import * as lib from "#client";
import { settle, startBattles, truthsOf } from "#local";
import * as rules from "#rules";
import { alice, bob, carol, client, dave, deployment, freshChain, keeper, players, send } from "./chain.ts";
import { local, now, provider, waitUntil } from "./chain.ts";
import { buy, squadOf, Table } from "./table.ts";

const PLAIN = 0x0000_0003;
const connection = { client, deployment };

/** What a false predecessor could hand to an arena. A bot's word is found by its genes, which are its lowest bits. */
async function writeGenes(id: number, genes: number) {
  const address = deployment.contracts.arena;
  const own = BigInt(rules.genesOf(rules.starterTraits(id)));
  for (let mapping = 0; mapping < 10; mapping++) {
    const index = rules.hashWords(id, mapping);
    const word = BigInt((await getStorageAt(client, { address, slot: index }))!);
    if (BigInt.asUintN(32, word) !== own) continue;
    return client.setStorageAt({ address, index, value: toHex(word - own + BigInt(genes), { size: 32 }) });
  }
  throw new Error(`The word of bot ${id} was not found.`);
}

describe("An entry of open design", () => {
  beforeEach(freshChain);

  it("is legal exactly if the rules call its build so: every digit of every slot, and up to three unique modules", async () => {
    const single = rules.SLOTS.flatMap((_, slot) =>
      Array.from({ length: 16 }, (_, digit) => PLAIN + digit * 16 ** (slot + 1)),
    );
    const cases = [
      ...single,
      0x0000_0553,
      0x0550_0003,
      0x0000_5553,
      0x0555_5553,
      0x0000_0002,
      0x0000_000f,
      0,
      0xffff_ffff,
    ];
    const expected = cases.map((genes) => {
      const { generation, modules } = rules.traitsOf(genes);
      return generation === 3 && !rules.buildProblem(modules) ? "legal" : "build";
    });
    const found: string[] = [];
    for (let first = 0; first < cases.length; first += 60) {
      const table = await Table.of({ places: 60 });
      for (const [at, genes] of cases.slice(first, first + 60).entries())
        await table.enter(players[at], { squad: [genes, 0, 0] });
      await table.open();
      found.push(...(await table.states()));
    }
    expect(found).to.deep.equal(expected);
    expect(found.filter((state) => state === "legal")).to.have.length(rules.MODULES.length + 2);
  });

  for (const league of rules.NEWEST_LEAGUES) {
    it(`is out of a ${league.name} cup for its last bot or for its tactics, and the cup goes on`, async () => {
      const table = await Table.of({ league: league.key, stake: 100n });
      const squad = Array<number>(league.squadSize).fill(PLAIN);
      await table.enter(alice, { squad: squadOf(squad.with(-1, 0xffff_fff3)) });
      await table.enter(bob, { tactics: league.tacticsCount });
      await table.enter(carol, { tactics: league.tacticsCount - 1 });
      await table.enter(dave, { squad: squadOf([...squad, 0xffff_ffff]) });
      const { champion, verdicts } = await table.play();
      expect(await table.states()).to.deep.equal(["build", "tactics", "legal", "legal"]);
      expect(verdicts).to.have.length(1);
      expect(await table.creditOf(champion!)).to.equal(400n);
    });
  }
});

describe("An entry of own bots", () => {
  beforeEach(freshChain);

  const ownBots = (league = "classic") => Table.of({ league, format: "own-bots" });

  it("fights with the bots' own genes, and neither locks nor changes them", async () => {
    const table = await ownBots("war");
    for (const entrant of [alice, bob]) await table.enter(entrant);
    const before = await lib.readBots(connection, [1, 2, 3, 4, 5, 6]);
    const { entries } = await table.play();
    expect(entries[1]).to.deep.include({
      lineup: { squad: [4, 5, 6].map((id) => ({ id, ...rules.starterTraits(id) })), tactics: 0 },
    });
    expect(await lib.readBots(connection, [1, 2, 3, 4, 5, 6])).to.deep.equal(before);
  });

  it("is out if a bot was sold or melted before the opening, and stays in if it is sold after", async () => {
    const table = await ownBots();
    const parents = await buy(bob, 3);
    await table.enter(alice);
    await table.enter(bob, { squad: [parents[0], 0, 0] });
    await table.enter(carol);
    await send(alice, lib.transferCall(deployment, alice, dave, 4));
    const melted = (await lib.readBots(connection, parents)) as any;
    await send(bob, lib.forgeCall(deployment, melted, melted[0].modules));
    await table.openOnly();
    await send(carol, lib.transferCall(deployment, carol, dave, 5));
    expect(await table.states()).to.deep.equal(["not-owner", "not-owner", "legal"]);
    expect((await table.read()).entries[0]).to.deep.include({ bots: [4] });
    expect((await table.finish()).champion).to.equal(carol);
  });

  it("is out if its arena gives a bot genes that no Referee can play, and the pot is still won", async () => {
    const table = await Table.of({ format: "own-bots", stake: 100n }, [alice, bob, carol]);
    await writeGenes(1, 0x0000_000a);
    await writeGenes(2, 0xffff_fff3);
    const { champion } = await table.play();
    expect([await table.states(), champion]).to.deep.equal([["build", "build", "legal"], carol]);
  });

  it("cannot name a bot that is made once the rivals are known", async () => {
    const table = await Table.of({ format: "own-bots", places: 3 }, [alice]);
    await table.enter(bob, { squad: [2, 0, 0] });
    await table.enter(carol, { squad: [0, 0, 0] });
    await table.open([alice]);
    expect(await buy(bob, 1)).to.deep.equal([2]);
    await table.open();
    expect(await table.states()).to.deep.equal(["legal", "unborn-bot", "unborn-bot"]);
  });

  it("cannot use a bot twice, in one squad or by passing it on between openings", async () => {
    const table = await ownBots("war");
    const [mine, yours] = [await buy(alice, 3), await buy(bob, 3)];
    await table.enter(alice, { squad: squadOf(mine) });
    await table.enter(bob, { squad: [yours[0], yours[1], mine[2]] });
    const [third] = await buy(carol, 2);
    await table.enter(carol, { squad: [third, third + 1, third] });
    await waitUntil(table.terms.closesAt);
    await table.open([alice]);
    await send(alice, lib.transferCall(deployment, alice, bob, mine[2]));
    await table.open();
    expect(await table.states()).to.deep.equal(["legal", "repeated-bot", "repeated-bot"]);
  });

  it("may be a fighter within its dispute window, but a reward only once that has closed", async () => {
    const owners = [alice, bob, carol, dave];
    for (const owner of owners) await send(owner, lib.enterCall(deployment, { league: 0, squad: await buy(owner, 1) }));
    await startBattles(local, [[1, 2, 3, 4]]);
    await settle(local, keeper, await truthsOf(local, await lib.readOpenBattles(connection)));
    const [reward] = await lib.readBots(connection, [5]);
    const loser = owners.findIndex((owner) => owner !== reward.owner);

    const states = [];
    for (const time of [now() + deployment.parameters.disputeWindow - 1, now() + deployment.parameters.disputeWindow]) {
      await waitUntil(time);
      const table = await Table.of({ format: "own-bots", places: 2 });
      await table.enter(reward.owner, { squad: [5, 0, 0] });
      await table.enter(owners[loser], { squad: [loser + 1, 0, 0] });
      await table.open();
      states.push(await table.states());
    }
    expect(states).to.deep.equal([
      ["disputable-bot", "legal"],
      ["legal", "legal"],
    ]);
  });

  it("is not put out when its owner cannot be read", async () => {
    const table = await Table.of({ format: "own-bots", places: 2 }, [alice, bob]);
    const address = deployment.contracts.bots;
    const setCode = (code: unknown) => provider.request({ method: "hardhat_setCode", params: [address, code] });
    const [own, alwaysReverts] = [await getCode(client, { address }), "0x5f5ffd"];
    await setCode(alwaysReverts);
    await expect(table.open()).to.be.rejected;
    await setCode(own);
    await table.open();
    expect(await table.states()).to.deep.equal(["legal", "legal"]);
  });

  it("is never put out by an opening that is sent with too little gas", async () => {
    const table = await Table.of({ format: "own-bots", places: 2 }, [alice, bob]);
    const call = lib.openEntryCall(deployment, await table.read(), table.secrets.get(alice)!);
    let gas = 40_000n;
    while (!(await send(bob, call, gas).catch(() => undefined)) && gas < 400_000n) gas += 1500n;
    expect(gas).to.be.above(40_000n);
    expect(await table.states()).to.deep.equal(["legal", "sealed"]);
  });
});
