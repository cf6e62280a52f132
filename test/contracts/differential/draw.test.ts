import { deepStrictEqual } from "node:assert";
import { expect } from "chai";
import * as fc from "fast-check";
import { artifacts, network } from "hardhat";
import { decodeFunctionResult, encodeFunctionData, type Hex } from "viem";
import * as rules from "#rules";
import { agreeOn, entrantView, fromEnvironment, seeds, traits, upTo } from "./cases.ts";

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
      id: fc.oneof(fc.integer({ min: 1, max: 99 }), fc.integer({ min: 1, max: LAST_ID })),
      traits: startersAlone ? starters : fc.oneof(starters, traits),
      bornAt: upTo(2 ** 30),
    });
    const member = fc.record({ index: upTo(BOTS - 1), heat: upTo(rules.MAX_HEAT) });
    const ticket = fc.record({
      members: fc.uniqueArray(member, { minLength: squadSize, maxLength: squadSize, selector: ({ index }) => index }),
      tactics: upTo(2 ** 16 - 2),
      startedAt: fc.integer({ min: 2 ** 30, max: 2 ** 36 - 1 }),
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
    const battles = tickets
      .toSorted((a, b) => a.startedAt - b.startedAt)
      .map(({ members, ...ticket }, at) => {
        const [center, ...wings] = members.map(({ index, heat }) => {
          const { id, traits, bornAt } = bots[index];
          return { id, ...traits, bornAt, heat };
        });
        return { ...ticket, id: at + 1, squad: [center, ...wings] as const };
      });
    return { ...terms, battles };
  });

describe("The draw of an echo battle and its TypeScript twin", () => {
  it("agree on the class, the echoes and the wild entrants", async function () {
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
        return { entrants: inputs.entrants.map(entrantView), origins: echoes.map((echo) => echo?.id ?? 0) };
      });

      const battles = scene.battles.map((battle) => ({ ticket: entrantView(battle), startedAt: battle.startedAt }));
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
