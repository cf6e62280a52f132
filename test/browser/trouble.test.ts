import { readFileSync } from "node:fs";
import { expect } from "chai";
import type { Page } from "playwright-core";
import { deployContract } from "viem/actions";
import { arenaCall, confirmed, enterCall, readBots, readOverview, send } from "#client";
import type { Demo } from "#local";
import { pageFolder } from "#node/package";
import { serveWorld } from "../../packages/site/test/serving.ts";
import { startReleaseWorld } from "../support/releases.ts";
import { until } from "../support/until.ts";
import { buy, enterPlayers, passTime, settleAll, startAll } from "../support/world.ts";
import { passUntilResolvable } from "./support/clock.ts";
import { regular } from "./support/regular.ts";
import { startStage } from "./support/stage.ts";
import {
  follow,
  open,
  panel,
  press,
  reasonAgainst,
  see,
  starterName,
  toast,
  transact,
  withoutIndexer,
} from "./support/steps.ts";
import { describeInBrowser, visit } from "./support/suite.ts";
import { PHONE } from "./support/visit.ts";

/** Changes the JSON that the page gets from these addresses. */
function altering(url: string, change: (body: any) => void) {
  return (page: Page) =>
    page.route(url, async (route) => {
      const json = await (await fetch(route.request().url())).json();
      change(json);
      await route.fulfill({ json });
    });
}

describeInBrowser("When things go wrong", () => {
  let stage: Demo;
  /** Battle 1 is past its window. Its reward is bot 5. */
  before(async () => {
    stage = await startStage();
    const { world } = stage;
    await enterPlayers(world, ["a", "b", "c", "d"]);
    await startAll(world);
    await settleAll(world);
    await passTime(world, world.deployment.parameters.disputeWindow);
  });
  after(() => stage.close());

  it("with the indexer down, a player finds their bots, enters, leaves, and later sees the result", async () => {
    const { world } = stage;
    const { metamask, wallets, bots } = await regular(stage, 1);
    // Enough newer bots that the page has to search for this one.
    for (const count of [50, 20]) await buy(world, world.admin, count);
    const page = await visit(stage, "/fight", { wallets, prepare: withoutIndexer });
    await see(page, "The indexer is down");
    await transact(page, metamask, /^Start/, `Enter ${starterName(bots[0])} in Classic`);
    await transact(page, metamask, "Leave and refund", /out of the queue/);
    await transact(page, metamask, /^Start/, `Enter ${starterName(bots[0])} in Classic`);

    await page.goto("about:blank");
    await enterPlayers(world, ["a", "b", "c"]);
    await startAll(world);
    await settleAll(world);
    await passTime(world, world.deployment.parameters.disputeWindow);
    await page.goto("/hall-of-fame");
    await press(page, "Show it anyway");
    await see(page, "The records are out of reach");
    await follow(toast(page, "Your result is in"), "Watch");
    await see(page, "Verified in your browser");
    await follow(page, "Battles");
    await page.getByRole("link", { name: /^Battle 2/ }).waitFor();
  });

  it("an indexer that is behind is named, and one that lies changes no replay", async () => {
    const [other] = await readBots(stage.world.connection, [5]);
    const page = await visit(stage, "/battles/1", {
      async prepare(page) {
        await altering("**/api/health", (health) => Object.assign(health, { status: "behind", lagSeconds: 600 }))(page);
        await altering("**/api/battles/1", (battle) => (battle.inputs.entrants[0].squad = [other]))(page);
      },
    });
    await see(page, /The indexer is 10\smin behind/);
    await see(page, "The indexer is wrong");
    await see(page, "Verified in your browser");
    await panel(page, "Fighters").locator('a[href^="/players/"]').first().waitFor();
    expect(await panel(page, "Fighters").innerText()).not.to.include("#5");
  });

  it("without the chain's logs, an older arena's battle plays from the indexer's copy and is not called verified", async () => {
    const world = await startReleaseWorld(2);
    const site = await serveWorld(world, { pageFolder, pollMs: 250 });
    try {
      await enterPlayers(world, ["a", "b", "c", "d"]);
      await startAll(world);
      await settleAll(world);
      await passTime(world, world.deployment.parameters.disputeWindow);
      await until(async () => (await site.api.battle(1))?.result);
      const prepare = (page: Page) =>
        page.route("**/rpc", (route) => {
          const { id, method } = route.request().postDataJSON();
          return method === "eth_getLogs"
            ? route.fulfill({ json: { jsonrpc: "2.0", id, result: [] } })
            : route.continue();
        });
      const page = await visit({ url: site.url, world }, "/battles/1", { prepare });
      await see(page, "Not verified");
      await see(panel(page, "Replay"), "First semifinal");
      await page.unroute("**/rpc");
      await press(page, "Try again");
      await see(page, "Verified in your browser");
    } finally {
      await site.close().then(world.close);
    }
  });

  it("a chain that does not answer is named, and the page recovers by itself", async () => {
    const page = await visit(stage, "/fight", { prepare: (page) => page.route("**/rpc", (route) => route.abort()) });
    await see(page, "The chain does not answer");
    await page.unroute("**/rpc");
    await see(page, "Classic queue");
  });

  it("a read that fails, and has no place of its own to say so, is named and can be made again", async () => {
    const { wallets, address } = await regular(stage);
    const prepare = (page: Page) => page.route("**/api/players/*", (route) => route.fulfill({ status: 503, json: {} }));
    const page = await visit(stage, `/players/${address}`, { wallets, prepare });
    await see(page, "Part of this page could not be read");
    await page.unroute("**/api/players/*");
    await page
      .getByRole("button", { name: "Read it again" })
      .evaluateAll((all) => all.forEach((one: any) => one.click()));
    await see(page, "No results yet");
    await page.getByText("could not be read").waitFor({ state: "hidden" });
  });

  it("a link that is newer than the page's last look at the chain is not called missing", async () => {
    const page = await visit(stage, "/bots/1");
    await see(page, "Condition");
    const gate = Promise.withResolvers<void>();
    await page.route("**/rpc", (route) => gate.promise.then(() => route.continue()));
    const [id] = await buy(stage.world, stage.world.admin, 1);
    await open(page, `/bots/${id}`);
    await see(page, /Looking for the bot|Fetching the bot/);
    gate.resolve();
    await page.getByRole("heading", { name: new RegExp(` #${id}$`) }).waitFor();
  });

  it("a public chain has no guests and no free ether, and tells a visitor with no wallet what they can do", async () => {
    const prepare = altering("**/config.json", (config) => {
      config.deployment.chainId = 8453;
      delete config.network.rpcUrl;
    });
    const page = await visit(stage, "/garage", { prepare, viewport: PHONE, hasTouch: true, isMobile: true });
    await see(page, "This browser has no wallet");
    const deepLink = await page.getByRole("link", { name: "Open this page in MetaMask" }).getAttribute("href");
    expect(deepLink).to.equal(`https://link.metamask.io/dapp/${new URL(stage.url).host}/garage`);
    expect(await page.locator("main").getByRole("button").count()).to.equal(0);
    // A fragment may hold a cup's key, which no other site may see.
    await page.goto(`${stage.url}/forge#key=secret`);
    const directLink = await page.getByRole("link", { name: "Open this page in MetaMask" }).getAttribute("href");
    expect(directLink).to.equal(`metamask://dapp/${new URL(stage.url).host}/forge#key=secret`);

    const { wallets } = await regular(stage);
    const signedIn = await visit(stage, "/garage", { prepare, wallets });
    // A wallet that took the site's read-only endpoint as its network could send nothing.
    await press(signedIn, "Switch network");
    await see(signedIn, "Your wallet does not know Stage. Add that network (chain 8453)");
    expect(wallets[0]!.prompts).to.deep.equal([]);
    await press(signedIn, "Your account");
    await see(signedIn, "Sign out");
    expect(await signedIn.getByRole("dialog").innerText()).not.to.match(/local ether/i);
  });

  it("a pause, or a cooldown by the chain's clock, says why before any wallet opens", async () => {
    const { world } = stage;
    const { metamask, wallets, signer, bots } = await regular(stage, 1);
    await send(signer, enterCall(world.deployment, { league: 1, squad: bots }));
    await enterPlayers(world, ["d", "e", "f"], 1);
    await startAll(world);
    await settleAll(world);
    const page = await visit(stage, `/fight?bot=${bots[0]}`, { wallets });
    expect(await reasonAgainst(page, /^Start/)).to.match(/can fight in (1\smin|\d+\ss)/);
    await passTime(world, 60);
    await page.getByRole("button", { name: /^Start/, disabled: false }).waitFor();
    await open(page, `/bots/${bots[0]}`);
    await see(panel(page, "Condition"), /^Can fightnow\s*Can movein 5\d\smin/);
    await follow(page, "Garage");
    const card = panel(page, "Your bots").getByRole("link", { name: new RegExp(`^#${bots[0]} `) });
    await see(card, /^Ready$/);
    await see(card, /Can move in 5\d\smin/);
    await open(page, `/fight?bot=${bots[0]}`);

    await send(world.admin, arenaCall(world.deployment, "pause", []));
    expect(await reasonAgainst(page, /^Start/)).to.equal("The arena is paused.");
    await page.getByRole("button", { name: /^Start/ }).click({ force: true });
    await send(world.admin, arenaCall(world.deployment, "unpause", []));
    await page.getByRole("button", { name: /^Start/, disabled: false }).waitFor();
    expect(metamask.prompts).to.deep.equal([]);
  });

  it("a contract's refusal becomes a sentence, also when the page had not seen it coming", async () => {
    const { metamask, wallets, signer, bots } = await regular(stage, 1);
    const page = await visit(stage, "/fight", { wallets });
    await page.route("**/rpc", async (route) => {
      // The bot enters from elsewhere, just as the page tries its own entry.
      if (route.request().postDataJSON().params?.[0]?.value) {
        await send(signer, enterCall(stage.world.deployment, { league: 1, squad: bots }));
      }
      await route.continue();
    });
    await press(page, /^Start/);
    await see(toast(page, /^Enter/), `Bot #${bots[0]} is already in the queue or in a battle.`);
    expect(metamask.prompts).to.deep.equal([]);
  });

  it("a league with an unknown Referee is neither offered nor called verified, and a closed one still lets tickets leave", async () => {
    const { world } = stage;
    const { admin, deployment } = world;
    const artifact = new URL("../../artifacts/contracts/test/RogueReferee.sol/RogueReferee.json", import.meta.url);
    const { abi, bytecode } = JSON.parse(readFileSync(artifact, "utf8"));
    const { contractAddress } = await confirmed(
      admin,
      await deployContract(admin, { abi, bytecode, args: [1, 1], chain: null }),
    );
    await send(admin, arenaCall(deployment, "addLeague", [contractAddress!]));
    await passTime(world, deployment.parameters.priceNotice);
    const { metamask, wallets, signer, bots } = await regular(stage, 1);
    await enterPlayers(world, ["g", "h", "i", "j"], 3);
    await startAll(world);
    await passUntilResolvable(world);
    await send(signer, enterCall(deployment, { league: 3, squad: bots, tactics: 0 }));

    const page = await visit(stage, `/battles/${(await readOverview(world.connection)).battleCount}`, { wallets });
    await transact(page, metamask, "Resolve", /^Resolve battle/);
    await see(page, "Champion on record");
    await see(page, /Not verified.*may decide battles as it likes/);
    expect(await page.locator("main").innerText()).not.to.match(/Verified|Enter a bot/);
    await follow(page, "Fight");
    await see(page, "Classic queue");
    expect(await page.getByRole("radiogroup", { name: "League" }).innerText()).not.to.include("rogue");
    await page.goto("/fight?league=3");
    await see(page, "This page does not know this league");
    await send(admin, arenaCall(deployment, "closeLeague", [3]));
    await see(page, "rogue/1 is closed");
    await transact(page, metamask, "Leave and refund", /out of the queue/);
  });
});
