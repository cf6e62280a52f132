import { expect } from "chai";
import { concat, type Hex, slice, toHex } from "viem";
import { hashWords, MODULES, starterTraits } from "#rules";
import { QUICKNET_ROUNDS } from "../../../test/support/quicknet.ts";
import { lock, unlock } from "../src/cups/timelock.ts";
import * as client from "../src/index.ts";

const [EARLY, LATE] = QUICKNET_ROUNDS.map(({ round, signature }) => client.expandRound(round, signature));
const ALICE = "0x00000000000000000000000000000000000A11cE";
const BOB = "0x0000000000000000000000000000000000000B0b";
const referees = { "classic/1": BOB, "gauntlet/2": BOB, "war/2": BOB };
const deployment = {
  chainId: 8453,
  parameters: client.PUBLIC_PARAMETERS,
  drand: client.QUICKNET,
  cups: { address: BOB, firstBlock: 0, runningFee: 8n, allowsStakes: true, referees },
} as any;
const closesAt = client.timeOfRound(client.QUICKNET, LATE.round) - client.PUBLIC_PARAMETERS.margin;
const termsOf = (plan = {}) => client.cupTermsOf(deployment, { league: "classic", closesAt, ...plan });
const squad = [starterTraits(1)];

describe("A sealed entry", () => {
  it("is opened by the real quicknet round that follows closing, and by no other", async () => {
    const terms = termsOf({ league: "War" });
    const builds = [1, 2, 3].map(starterTraits);
    const entry = await client.sealEntry(deployment, terms, { entrant: ALICE, squad: builds });
    expect(entry.round).to.equal(LATE.round);
    expect(await unlock(EARLY, entry.ciphertext)).to.equal(undefined);
    expect(await unlock(LATE, entry.ciphertext)).to.equal(entry.secret);
    expect(client.sealOf(deployment, 0, ALICE, client.openingOf(entry.secret))).to.equal(entry.seal);
  });

  it("is locked to the first round at or after its time", () => {
    const rounds = [-3, -2, 0, 1].map((shift) =>
      client.timelockRoundOf(deployment, termsOf({ closesAt: closesAt + shift })),
    );
    expect(rounds.map((round) => round - LATE.round)).to.deep.equal([-1, 0, 0, 1]);
  });

  it("shows nothing of its lineup in the call, and differs each time", async () => {
    const terms = termsOf();
    const seal = () => client.sealEntry(deployment, terms, { entrant: ALICE, squad });
    const [first, second] = [await seal(), await seal()];
    expect(first.seal).not.to.equal(second.seal);
    const { data } = client.hostCupCall(deployment, terms, first);
    for (const part of [slice(first.secret, 0, 4), slice(first.secret, 16)]) expect(data).not.to.include(part.slice(2));
  });

  it("opens to nothing if its ciphertext is malformed, altered or of another size", async () => {
    const good = await lock(client.QUICKNET, EARLY.round, hashWords(1));
    const infinity = concat(["0xc0", toHex(0, { size: 159 })]);
    const flipped = concat([slice(good, 0, 159), toHex(Number(slice(good, 159)) ^ 1, { size: 1 })]);
    const bad: Hex[] = [
      "0x",
      slice(good, 1),
      `${good}00`,
      `0x${"ff".repeat(160)}`,
      `0x${"ab".repeat(1e6)}`,
      infinity,
      flipped,
    ];
    for (const ciphertext of bad) expect(await unlock(EARLY, ciphertext)).to.equal(undefined);
    expect(await unlock(EARLY, good)).to.equal(hashWords(1));
  });

  it("is refused, with the reason, if it would be illegal or not admitted", async () => {
    const uniques = squad[0].modules.map((id, slot) => (slot < 3 ? 6 * slot + 5 : id));
    const linked = { id: 7, host: BOB, entries: [], ...termsOf({ linkKey: client.linkKeyOf("ab".repeat(16)) }) };
    const cases = [
      [termsOf(), { squad: [{ modules: uniques }] }, "at most 2 unique"],
      [termsOf(), { squad: [{ modules: squad[0].modules.with(6, MODULES.length) }] }, "Optics"],
      [termsOf(), { squad: [{ id: 1 }] }, "needs modules"],
      [termsOf(), { tactics: 1 }, "tactics 0 to 0"],
      [termsOf({ league: "war" }), {}, "has 3 in it, not 1"],
      [termsOf({ format: "own-bots" }), {}, "needs an id"],
      [termsOf({ league: "war", format: "own-bots" }), { squad: [{ id: 1 }, { id: 2 }, { id: 1 }] }, "must all differ"],
      [termsOf({ guests: [BOB, hashWords(1).slice(0, 42)] }), {}, "not among this cup's guests"],
      [linked, {}, "joined by its link"],
      [linked, { linkSecret: "cd".repeat(16) }, "not that of cup 7"],
      [linked, { linkSecret: "ab".repeat(15) }, "cut short"],
    ] as const;
    for (const [cup, pick, reason] of cases) {
      const error = await client.sealEntry(deployment, cup, { entrant: ALICE, squad, ...pick }).catch((error) => error);
      expect(error).to.be.instanceOf(RangeError).and.have.property("message").that.includes(reason);
    }
  });
});

describe("A cup's link", () => {
  it("has its secret in the fragment alone, and is read back", () => {
    const secret = client.createLinkSecret();
    const link = client.cupLinkOf("https://arena.example/", 12, secret);
    expect(link).to.equal(`https://arena.example/cups/12#key=${secret}`);
    expect(client.parseCupLink(link)).to.deep.equal({ id: 12, secret });
    expect(client.parseCupLink("https://arena.example/cups/3/?from=chat")).to.deep.equal({ id: 3, secret: undefined });
    expect(["12", "https://arena.example/bots/3"].map(client.parseCupLink)).to.deep.equal([undefined, undefined]);
    expect(client.createLinkSecret()).not.to.equal(secret);
  });
});

describe("A cup's terms", () => {
  it("have a place for each guest, whatever the case of a repeated address", () => {
    expect(termsOf({ guests: [ALICE, BOB, BOB.toLowerCase()] })).to.deep.include({ places: 2, guests: [ALICE, BOB] });
  });

  it("are refused with the reason", () => {
    const cases = [
      [{ league: "chess" }, "one of classic, gauntlet, war, not chess"],
      [{ places: 65 }, "2 to 64 places, not 65"],
      [{ title: "é".repeat(33) }, "64 bytes, not 66"],
      [{ guests: [BOB] }, "2 to 128"],
      [{ guests: [ALICE, BOB], linkKey: BOB }, "not both"],
      [{ generation: 10 }, "0 to 9, not 10"],
      [{ stake: -1n }, "from 0"],
    ] as const;
    for (const [plan, reason] of cases) expect(() => termsOf(plan)).to.throw(RangeError, reason);
    expect(() => client.cupTermsOf({}, { league: "war", closesAt })).to.throw(client.NoCupsError, "--add-cups");
  });
});
