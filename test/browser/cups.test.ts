import { expect } from "chai";
import { parseEther, toHex } from "viem";
import { getBalance } from "viem/actions";
import { type Cup, fightsOf, openingOf, FEE_ORACLE, parseCupLink, readCup, readCupCredit, timeOfRound } from "#client";
import { decodeTactics, moduleOf, playerNameOf } from "#rules";
import { type Demo, startDemo } from "#local";
import { enterCup, enterSpoilt, hostCup, playCupToEnd } from "../support/cups.ts";
import { chainTime, passTime } from "../support/world.ts";
import { advice, eavesdrop, inspect, modulesShown, standing } from "./support/cups.ts";
import { regular } from "./support/regular.ts";
import { startStage } from "./support/stage.ts";
import {
  areWithinReach,
  follow,
  panel,
  press,
  reasonAgainst,
  see,
  toast,
  transact,
  withoutIndexer,
} from "./support/steps.ts";
import { describeInBrowser, visit } from "./support/suite.ts";
import { PHONE } from "./support/visit.ts";

function lineupOf({ entries }: Cup, address: string) {
  const entry = entries.find(({ entrant }) => entrant === address)!;
  if (entry.state !== "legal") throw new Error(`The entry of ${address} is ${entry.state}.`);
  const names = entry.lineup.squad.flatMap(({ modules }) => modules.map((id) => moduleOf(id).name));
  return { names, tactics: entry.lineup.tactics };
}

describeInBrowser("A whole cup", () => {
  let stage: Demo;
  before(async () => (stage = await startStage()));
  after(() => stage.close());

  it("two browsers play a challenge by link, and neither lineup nor key reaches the site before it closes", async function () {
    this.timeout(300_000);
    const { world } = stage;
    const [ada, bob] = [await regular(stage), await regular(stage)];
    const [adaWire, bobWire] = [eavesdrop(), eavesdrop()];
    const permissions = ["clipboard-read", "clipboard-write"];
    const host = await visit(stage, "/", { wallets: ada.wallets, permissions, prepare: adaWire.prepare });
    await follow(host, "Challenge a friend");
    await host.getByText("Stake, prize and format").click();
    await host.getByLabel("Stake, in ETH").fill("0,01");
    await see(host, /0\.0104\sETH and gas/);
    await advice(host);
    await inspect(host, "the challenge form");
    const adaBuild = await modulesShown(host);
    await press(host, "Seal and get the link");
    await ada.metamask.confirmTransaction();
    await see(standing(host), "Waiting for your rival");
    await press(host, "Send the link");
    await see(host, "Link copied");
    const link = await host.evaluate(() => navigator.clipboard.readText());
    const { id, secret: key } = parseCupLink(link)!;
    await host.reload();
    await see(panel(host, "Your entry"), adaBuild[0]!);
    expect(host.url()).to.equal(link);
    await host.getByRole("button", { name: "Invite" }).waitFor();
    await inspect(host, "a challenge that waits");

    const friend = await visit(stage, link, { wallets: bob.wallets, viewport: PHONE, prepare: bobWire.prepare });
    await see(standing(friend), `${playerNameOf(ada.address)} challenges you`);
    await advice(friend);
    await inspect(friend, "an invitation");
    await press(friend, "Build your bot");
    const leaks = await bobWire.during(async () => {
      const slot = (name: string) => friend.getByRole("radiogroup", { name }).getByRole("radio");
      for (const name of ["Head", "Core", "Limbs"]) await slot(name).last().check();
      expect(await reasonAgainst(friend, "Seal and accept")).to.match(/over 2 unique modules/);
      await press(friend, "Build it for me");
      await friend.getByRole("button", { name: "Seal and accept", disabled: false }).waitFor();
      await friend.getByRole("button", { name: "Build it for me" }).waitFor();
      expect(await advice(friend)).to.be.above(60);
    });
    expect(leaks).to.deep.equal([]);
    const bobBuild = await modulesShown(friend);
    await friend.reload();
    await see(friend, "Yours is the last place");
    expect(await modulesShown(friend)).to.deep.equal(bobBuild);
    await transact(friend, bob.metamask, "Seal and accept", `Enter challenge ${id}`);
    for (const page of [host, friend]) await see(standing(page), "The challenge is on");
    expect(await areWithinReach(friend.getByRole("button", { name: "Open my entry now" }))).to.deep.equal([true]);
    await inspect(friend, "a sealed challenge");

    const beforeOpening = [...adaWire.requests, ...bobWire.requests].join("\n");
    await transact(host, ada.metamask, "Open my entry now", /^Open your entry/);
    await see(standing(host), "Yours is open");
    await transact(friend, bob.metamask, "Open my entry now", /^Open your entry/);
    for (const [page, wire] of [
      [host, adaWire],
      [friend, bobWire],
    ] as const) {
      const [[secret]] = JSON.parse(await page.evaluate(() => localStorage["botarena/1/cup entries"]));
      const { squad, salt } = openingOf(secret);
      // Opening sends both, which shows that this is how they would look.
      for (const hidden of [salt.slice(2), squad[0].toString(16).padStart(64, "0")]) {
        expect(beforeOpening).not.to.include(hidden);
        expect(wire.requests.join()).to.include(hidden);
      }
      expect(wire.requests.join()).not.to.include(key);
      expect(
        wire.addresses.filter((url) => !/\/(cups\/challenge(\?stake=[\w%]*)?)?$/.test(url) && !link.startsWith(url)),
      ).to.deep.equal([]);
    }

    const openedAt = await chainTime(world);
    const cup = await playCupToEnd(world, id);
    expect(cup.endedAt! - openedAt).to.be.below(120);
    expect([lineupOf(cup, ada.address).names, lineupOf(cup, bob.address).names]).to.deep.equal([adaBuild, bobBuild]);
    const [winner, won, lost] = cup.champion === ada.address ? [ada, host, friend] : [bob, friend, host];
    for (const page of [won, lost]) {
      await see(standing(page), "The result is in");
      expect(await page.locator("main").innerText()).not.to.match(
        /is the champion|are the champion|waiting for you|money went/i,
      );
    }
    await press(won, "Watch the fight");
    await see(won, "Verified");
    await see(panel(won, "Replay"), "First bout");
    await press(won, "Step forward");
    await inspect(won, "a duel");
    await press(won, "Skip to the end");
    await see(standing(won), "You are the champion!");
    await won.goBack();
    await panel(won, "Replay").waitFor({ state: "detached" });
    await inspect(won, "a challenge that is won");
    const before = await getBalance(world.node, { address: winner.address });
    await transact(won, winner.metamask, /^Claim 0\.02/, "Claim from cups");
    expect((await getBalance(world.node, { address: winner.address })) - before > parseEther("0.019")).to.equal(true);
    expect(await readCupCredit(world.connection, winner.address)).to.equal(0n);

    await press(lost, "Just tell me");
    await see(standing(lost), `${playerNameOf(winner.address)} is the champion`);
    await see(lost, /is waiting for you.* its gas costs about/);
    await follow(lost, "Rematch");
    await see(lost, `You showed this lineup in Challenge ${id}`);
    await press(lost, "Seal and challenge");
    await (winner === ada ? bob : ada).metamask.confirmTransaction();
    await see(toast(won, "You are challenged!"), `Challenge ${id + 1}`);
    await follow(won, /wants a rematch/);
    await see(standing(won), "challenges you");
    const rematch = await readCup(world.connection, id + 1);
    expect(rematch.guests).to.have.members([ada.address, bob.address]);
    expect(rematch.stake).to.equal(parseEther("0.01"));
  });

  it("a cup of 11 with one entry unopened is run from the page, with no keeper and no indexer, and is not spoilt", async function () {
    this.timeout(300_000);
    const { world } = stage;
    const { drand, parameters } = world.deployment;
    const hosted = await hostCup(world, {
      league: "gauntlet",
      title: "<b>Friday</b> cup",
      places: 11,
      stake: parseEther("0.01"),
    });
    const read = () => readCup(world.connection, hosted.id);
    const passTo = async (time: number) => passTime(world, time - (await chainTime(world)));
    await enterSpoilt(world, hosted, "spoiler");
    for (let rival = 0; rival < 9; rival++) await enterCup(world, hosted, `rival ${rival}`);

    const { wallets, metamask, address } = await regular(stage);
    const page = await visit(stage, `/cups/${hosted.id}`, { wallets, prepare: withoutIndexer });
    await page.getByRole("heading", { name: "<b>Friday</b> cup" }).waitFor();
    await see(standing(page), "1 place left");
    await page.getByRole("slider", { name: /Flee/ }).fill("45");
    await advice(page);
    await inspect(page, "an open cup");
    const build = await modulesShown(page);
    await transact(page, metamask, "Seal and enter", /^Enter cup/);

    // The device is lost, and its entry opens all the same.
    await page.evaluate(() => localStorage.removeItem("botarena/1/cup entries"));
    await page.reload();
    await see(page, "It was sealed elsewhere");
    await page.route("**/beacon/**", (route) => route.fulfill({ status: 503 }));
    await passTo(timeOfRound(drand, hosted.timelockRound) + 60);
    await see(page, "The next step could not be prepared");
    await page.unroute("**/beacon/**");
    // A rollup's oracle that asks a quarter of an ether for the data, and as much for its operator.
    const quarter = toHex(parseEther("0.25"), { size: 32 }).slice(2);
    await world.node.setCode({ address: FEE_ORACLE, bytecode: `0x7f${quarter}5f5260205ff3` });
    await press(page.getByText("The next step could not be prepared").locator("../.."), "Try again");
    await see(standing(page), /No keeper has come.*its gas costs about 0\.5\sETH/);
    await inspect(page, "a cup with no keeper");
    await transact(page, metamask, "Open 10 seals", /^Move cup/);
    await see(page, "sealed wrongly");
    await passTo((await read()).openingEndsAt! + 60);
    await see(page, "Anyone can make the draw from here in");
    await see(panel(page, "Who is in"), "It was not opened in time. Its stake stays in the pot.");
    await passTime(world, parameters.gracePeriod);
    await transact(page, metamask, "Make the draw", /^Move cup/);
    await see(standing(page), "The dice roll in");
    await passTo(timeOfRound(drand, (await read()).seedRound!) + 60);
    for (const fights of ["2 fights", "2 fights", "1 fight"])
      await transact(page, metamask, `Judge ${fights}`, /^Move cup/);

    const cup = await read();
    expect(lineupOf(cup, address).names).to.deep.equal(build);
    expect(decodeTactics(lineupOf(cup, address).tactics).fleeBelow).to.equal(45);
    const bracket = panel(page, "The bracket");
    const nameAt = (entry: number) =>
      cup.entries[entry]!.entrant === address ? "You" : playerNameOf(cup.entries[entry]!.entrant);
    const winners = () => bracket.locator('[data-result="won"] a').allInnerTexts();
    const trueWinners = fightsOf(cup).map(({ winner }) => nameAt(winner!));
    await see(standing(page), "The result is in");
    await see(bracket, "Winner of fight 4");
    expect(await winners()).to.deep.equal([]);
    await press(page, "Watch the cup");
    await see(page, "Verified");
    await press(page, "Skip to the end");
    await press(page, "Next fight");
    await see(page, "Play-in: fight 2");
    await page.reload();
    await press(page, "Skip to the end");
    await press(page, "Close the fight");
    expect(await winners()).to.deep.equal(trueWinners.slice(0, 2));
    await inspect(page, "a bracket");
    await press(page, "Reveal the results: Round of 8");
    expect(await page.locator("main").innerText()).not.to.match(/(is|are) the champion/i);
    await press(page, "Watch fight 5");
    await press(page, "Skip to the end");
    await see(standing(page), new RegExp(`^${trueWinners.at(-1)} (is|are) the champion`));
    expect(await winners()).to.deep.equal(trueWinners);
    await see(panel(page, "Where the money went"), /0\.11\sETH pot/);
    await see(page, /is waiting for you/);

    await follow(page, "Cups");
    await page.getByRole("radio", { name: "Mine" }).check();
    await see(page, "The indexer gives no list");
    await see(page, "<b>Friday</b> cup");
  });
});

describeInBrowser("A visitor to the demo", () => {
  let demo: Demo;
  before(async () => (demo = await startDemo({ port: 0, rpcPort: 0, exhibitions: false })));
  after(() => demo.close());

  it("challenges a sparring player in War from a phone, with no wallet and the real keeper", async () => {
    const page = await visit(demo, "/cups/challenge?league=war", { viewport: PHONE });
    await page.getByRole("radio", { name: "Anyone" }).check();
    const build = await modulesShown(page);
    await press(page, "Seal and challenge");
    await press(page, "Play without a wallet");
    await see(page.getByRole("banner"), /ETH/);
    await press(page, "Seal and challenge");
    await see(standing(page), "Open so far: 1 of 2");
    await inspect(page, "a half-open challenge");
    await press(page, "Open my entry now");
    await press(page, "Watch the fight");
    await see(page, "Verified");
    const cup = await readCup(demo.world.connection, 1);
    expect(lineupOf(cup, cup.host).names).to.deep.equal(build);
    for (let step = 0; step < 4; step++) await press(page, "Step forward");
    await see(page.getByRole("log"), playerNameOf(cup.host));
    await inspect(page, "a duel of war");
    await press(page, "Skip to the end");
    await see(panel(page, "Replay"), `Squad ${playerNameOf(cup.champion!)}`);
    await follow(page, "Study it in the Lab");
    await see(page, "Workbench");
    expect(await page.locator("main").innerText()).not.to.include("not quite what the link asked for");
  });
});
