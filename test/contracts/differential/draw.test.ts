import { deepStrictEqual } from "node:assert";
import { expect } from "chai";
import * as fc from "fast-check";
import { artifacts, network } from "hardhat";
import { decodeFunctionResult, encodeFunctionData, type Hex } from "viem";
import { withRealIds } from "#client";
import * as rules from "#rules";
import { agreeOn, battlesOf, entrantView, fromEnvironment, refereeInputs, seeds, traits, upTo } from "./cases.ts";

const DRAWS = fromEnvironment("DRAWS", 1000);
const DRAWS_A_CALL = 10;
const BOTS = 24;
const LAST_ID = 2 ** 32 - 1;

const starters = fc.nat().map(rules.starterTraits);

/** A ticket and up to six echoes, all from the same few bots, so that some echoes share a bot with the ticket. */
const scenes = fc
  .record({ squadSize: fc.oneof(fc.constantFrom(1, 3), fc.integer({ min: 1, max: 8 })), startersAlone: fc.boolean() })
  .chain(({ squadSize, startersAlone }) => {
    const bot = fc.record({
      id: fc.oneof(fc.integer({ min: 1, max: 99 }), fc.integer({ min: 1, max: rules.LAST_BOT_ID })),
      traits: startersAlone ? starters : fc.oneof(starters, traits),
      bornAt: upTo(2 ** 30).map((age) => 2 ** 35 - age),
    });
    const member = fc.record({ index: upTo(BOTS - 1), heat: upTo(rules.MAX_HEAT) });
    const ticket = fc.record({
      members: fc.uniqueArray(member, { minLength: squadSize, maxLength: squadSize, selector: ({ index }) => index }),
      tactics: upTo(2 ** 16 - 2),
      startedAt: fc.integer({ min: 2 ** 35, max: 2 ** 35 + 2 ** 34 }),
    });
    return fc.record({
      bots: fc.uniqueArray(bot, { minLength: BOTS, maxLength: BOTS, selector: ({ id }) => id }),
      tickets: fc.array(ticket, { minLength: 2, maxLength: 7 }),
      league: upTo(254),
      tacticsCount: fc.oneof(
        fc.constantFrom(1, rules.GAUNTLET_TACTICS_COUNT),
        fc.integer({ min: 1, max: 2 ** 16 - 1 }),
      ),
      poolSize: fc.oneof(upTo(8), upTo(300), fc.nat(LAST_ID - 1)),
      poolFloor: fc.constantFrom(1, 4, rules.POOL_FLOOR, rules.POOL_FLOOR, LAST_ID),
    });
  })
  .map(({ bots, tickets, ...terms }) => {
    const battles = tickets.map(({ members, ...ticket }, at) => {
      const [center, ...wings] = members.map(({ index, heat }) => {
        const { id, traits, bornAt } = bots[index];
        return { id, ...traits, bornAt, heat };
      });
      return { ...ticket, id: at + 1, squad: [center, ...wings] as const };
    });
    return { ...terms, battles };
  });

describe("The draw of a battle and its TypeScript twin", () => {
  it("agree on the lots of a live battle", async function () {
    const { ethers } = await network.create();
    const standIn = await ethers.deployContract("StandInArena");
    const cases = fc.record({ battle: battlesOf(rules.war2), seed: seeds });
    await agreeOn(this, DRAWS / DRAWS_A_CALL, cases, async ({ battle: { startedAt, entrants }, seed }) => {
      const [a, b, c, d] = entrants.map(withRealIds);
      const battles = [{ tickets: [a, b, c, d].map(entrantView), time: startedAt }];
      const scene = { battles, league: 0, poolClass: 0, tacticsCount: 1, poolSize: 0, poolFloor: 1 };
      const [{ inputs }] = await standIn.draws.staticCall(scene, [seed]);
      const ours = rules.drawLots({ startedAt, entrants: [a, b, c, d] }, seed);
      expect(inputs.entrants.map(({ squad }) => squad[0].id)).to.deep.equal(
        ours.entrants.map(({ squad }) => squad[0].id),
      );
    });
  });

  it("agree on the class, the echoes, the wild entrants and the lots", async function () {
    const { ethers, provider } = await network.create();
    const to = (await ethers.deployContract("StandInArena")).target;
    const call = { abi: (await artifacts.readArtifact("StandInArena")).abi as any, functionName: "draws" };
    const met = { echoes: 0, wild: 0, shared: 0 };

    const cases = fc.record({ scene: scenes, firstSeed: seeds });
    await agreeOn(this, DRAWS / DRAWS_A_CALL, cases, async ({ scene, firstSeed }) => {
      const [pool, ticket] = [scene.battles.slice(0, -1), scene.battles.at(-1)!];
      const setup = { ...scene, ticket };
      const drawSeeds = Array.from({ length: DRAWS_A_CALL }, (_, index) => rules.hashWords(firstSeed, index));
      const ours = drawSeeds.map((seed) => {
        const luck = rules.drawLuckOf(seed);
        const { inputs, echoes } = rules.drawBattle(scene, setup, luck, (place) => pool[place % pool.length]);
        const [found, filled] = [echoes.filter(Boolean).length, rules.placesDrawn(setup, luck).length];
        [met.echoes, met.wild, met.shared] = [met.echoes + found, met.wild + 3 - filled, met.shared + filled - found];
        return {
          inputs: refereeInputs(seed, inputs),
          origins: echoes.map((echo) => pool.findIndex((each) => each === echo) + 1),
        };
      });

      const battles = scene.battles.map((battle) => ({ tickets: [entrantView(battle)], time: battle.startedAt }));
      const data = encodeFunctionData({
        ...call,
        args: [{ ...scene, battles, poolClass: rules.classOf(ticket.squad) }, drawSeeds],
      });
      const theirs = (await provider.request({ method: "eth_call", params: [{ to, data }] })) as Hex;
      deepStrictEqual(decodeFunctionResult({ ...call, data: theirs }), ours);
    });

    if (process.env.CASE) return;
    for (const [kind, count] of Object.entries(met)) expect(count, `${kind} among the rivals`).to.be.above(DRAWS / 10);
  });
});
