import { expect } from "chai";
import {
  type Cup,
  cupStageOf,
  createLinkSecret,
  linkKeyOf,
  openEntryCall,
  readCup,
  readNewestCups,
  send,
} from "#client";
import { type Demo, startDemo } from "#local";
import { enterCup, hostCup } from "../support/cups.ts";
import { until } from "../support/until.ts";
import { player } from "../support/world.ts";

describe("cups in the demo", () => {
  let demo: Demo;
  before(async () => (demo = await startDemo({ port: 0, rpcPort: 0 })));
  after(() => demo.close());

  const when = async (id: number, holds: (cup: Cup) => boolean) =>
    (await until(() => readCup(demo.world.connection, id).then((cup) => holds(cup) && cup))) as Awaited<
      ReturnType<typeof readCup>
    >;

  /** Enters alone, and opens its own entry once the sparring players have opened theirs. */
  async function playAlone(cup: Cup) {
    const { world } = demo;
    const { secret } = await enterCup(world, cup, "lone");
    const othersOpen = ({ entries }: Cup) => entries.filter(({ state }) => state === "legal").length === cup.places - 1;
    await send(await player(world, "lone"), openEntryCall(world.deployment, await when(cup.id, othersOpen), secret));
    return when(cup.id, ({ status }) => status === "won");
  }

  it("fills the standing cup around a lone player, and opens the next", async () => {
    const { connection, deployment } = demo.world;
    await until(async () => (await readNewestCups(connection)).length > 0);
    expect((await playAlone(await when(1, ({ entries }) => entries.length === 3))).verdicts).to.have.length(3);
    const stages = (await readNewestCups(connection)).map((cup) => cupStageOf(deployment, cup, cup.seenAt).name);
    expect(stages).to.deep.equal(["entering", "won"]);
  });

  it("accepts an open challenge and a rematch, and stays out of one by link", async () => {
    const { world } = demo;
    const byLink = await hostCup(world, { places: 2, linkKey: linkKeyOf(createLinkSecret()) }, "lone");
    const { entries } = await playAlone(await hostCup(world, { places: 2, format: "own-bots" }, "lone"));
    const guests = entries.map(({ entrant }) => entrant);
    const rematch = await playAlone(await hostCup(world, { guests }, "lone"));
    expect(rematch.entries.map(({ entrant }) => entrant)).to.have.members(guests);
    expect((await readCup(world.connection, byLink.id)).entries).to.deep.equal([]);
  });
});
