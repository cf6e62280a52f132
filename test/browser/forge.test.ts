import { expect } from "chai";
import { toFunctionSelector, zeroAddress } from "viem";
import {
  arenaCall,
  asPredecessor,
  enterCall,
  PUBLIC_PARAMETERS,
  readBots,
  readBotsOf,
  readPrices,
  send,
} from "#client";
import { addCups } from "#node";
import { forgeChoices, fullNameOf, genesOf, moduleOf, SLOTS, starterTraits } from "#rules";
import { type Demo, deployOn, enterCup, forgeSpares, type World } from "#local";
import { pageFolder } from "#node/package";
import { serveWorld } from "../../packages/site/test/serving.ts";
import { hostCup } from "../support/cups.ts";
import { startReleaseWorld } from "../support/releases.ts";
import { buy, chainTime, player, withRecord } from "../support/world.ts";
import { regular } from "./support/regular.ts";
import { areWithinReach, follow, panel, press, see, starterName, toast, transact } from "./support/steps.ts";
import { describeInBrowser, visit } from "./support/suite.ts";
import { flawsOf, PHONE } from "./support/visit.ts";

describeInBrowser("A bot's whole life, in an arena that succeeds one of release 1", () => {
  let old: World;
  let stage: Demo;
  before(async () => {
    old = await startReleaseWorld(1, PUBLIC_PARAMETERS);
    old = withRecord(old, await addCups(old.admin, old.deployment));
    const world = { ...old, ...(await deployOn(old, old.admin, { predecessor: asPredecessor(old.deployment) })) };
    const site = await serveWorld(world, { pageFolder, pollMs: 250, sites: { predecessor: "https://old.example" } });
    stage = { url: site.url, world, close: () => site.close().then(old.close) };
  });
  after(() => stage.close());

  it("is brought over, built in the Lab, melted, and remembered", async () => {
    const { world } = stage;
    const { metamask, wallets, signer: wallet } = await regular(stage);
    await buy(old, await player(old, "somebody else"), 1);
    await buy(old, wallet, 5);
    await send(wallet, enterCall(old.deployment, { league: 0, squad: [6] }));
    await enterCup(old, wallet, await hostCup(old, { format: "own-bots" }), { squad: [{ id: 2 }] });
    const { inForce } = await readPrices(world.connection);
    const dearer = { ...inForce, forgePrice: 2n * inForce.forgePrice };
    await send(world.admin, arenaCall(world.deployment, "announcePrices", [dearer]));

    const page = await visit(stage, "/", { wallets, viewport: PHONE });
    await see(page, /Prices change in .* the Forge from 0\.0005\sETH to 0\.001\sETH\./);
    await see(page, "You have 5 bots waiting in the old arena.");
    const isApprovedForAll = toFunctionSelector("isApprovedForAll(address,address)");
    await page.route("**/rpc", (route) =>
      route.request().postData()?.includes(isApprovedForAll) ? route.fulfill({ status: 503 }) : route.continue(),
    );
    await follow(page, "Bring them over");
    await panel(page, "In the old arena").getByRole("button", { name: "Try again" }).waitFor();
    await page.unroute("**/rpc");
    await transact(page, metamask, /^First, allow/, /^Allow this arena/);
    await see(page, "Your entry to Cup 1 is still sealed in the old arena");
    await press(page, "Bring over 4 bots");
    await metamask.confirmTransaction();
    const moves = [2, 3, 4, 5].map((id) => `${starterName(id)} is now #${id - 1}`);
    await see(toast(page, "Bring over 4 bots"), `${moves.join(", ")}.`);
    await see(page.getByRole("link", { name: /^#1 / }), "Was #2");
    await see(panel(page, "Your bots"), "4 bots");
    await see(panel(page, "In the old arena"), "1 bot");
    await transact(page, metamask, "Leave the old queue", `Take ${starterName(6)} out of the old queue`);
    await page.getByRole("button", { name: "Bring over 1 bot" }).waitFor();
    expect(await page.getByRole("link", { name: "Open the old site" }).getAttribute("href")).to.equal(
      "https://old.example/garage",
    );

    // The old #2, #3 and #4 are now #1, #2 and #3.
    const parents = [starterTraits(2), starterTraits(3), starterTraits(4)] as const;
    const names = parents.map((traits, at) => fullNameOf({ ...traits, id: at + 1 })).join(", ");
    const wanted = SLOTS.map((_, slot) => parents[slot % 3].modules[slot]);
    await page.goto(`${stage.url}/lab?league=classic&a=x${genesOf({ generation: 0, modules: wanted }).toString(16)}`);
    await follow(page, "Open in the Forge, as generation 2");
    const anvil = panel(page, "The new bot");
    await see(anvil, "These three make generation 2 (Power 94), not generation 0 (Power 160).");
    await see(anvil, `from ${names}`);
    const picked = () =>
      anvil.locator("[role=radiogroup]:not([aria-label=League]) label:has(:checked)").allInnerTexts();
    const namesOf = (modules: readonly number[]) => modules.map((id) => moduleOf(id).name);
    expect(await picked()).to.deep.equal(namesOf(wanted));
    expect(await anvil.getByRole("radio").count()).to.equal(3 + forgeChoices(parents).flat().length);
    await see(anvil, "Its class has no echoes yet");

    const linked = page.url();
    expect(await flawsOf(page)).to.deep.equal([]);
    const searched = Promise.withResolvers<void>();
    await page.route("**/simulation.worker*", (route) => searched.promise.then(() => route.continue()));
    await press(anvil, "Best for Classic");
    await anvil.getByRole("button", { name: /^Forge for/, disabled: true }).click({ force: true });
    expect(await page.getByRole("dialog").count()).to.equal(0);
    searched.resolve();
    await page.waitForURL((url) => url.href !== linked);
    await page.goBack();
    await page.reload();
    await see(anvil, `from ${names}`);
    expect(await picked()).to.deep.equal(namesOf(wanted));

    await press(anvil, /^Forge for 0\.0005/);
    await see(page.getByRole("dialog"), `${names} are destroyed for good`);
    const shown = await page.getByRole("group", { name: "What you get" }).getByRole("listitem").allInnerTexts();
    expect(shown).to.deep.equal(namesOf(wanted));
    await transact(page, metamask, /^Destroy and forge/, /^Melt \w+ \w+ #1, \w+ \w+ #2, \w+ \w+ #3$/);
    const [first, forged] = await readBots(world.connection, [1, 5]);
    expect(first.owner).to.equal(zeroAddress);
    expect(forged).to.deep.include({ generation: 2, modules: wanted, owner: wallet.account.address });

    expect(await areWithinReach(panel(page, "Fresh from the Forge").getByRole("img"))).to.deep.equal([true]);
    await follow(page, "See #5");
    await see(page, /in the Forge, from \w+ \w+ #1 \w+ \w+ #2 \w+ \w+ #3/);
    await follow(page, / #1$/);
    await see(page, /It was melted into \w+ \w+ #5\./);
    await see(page, "in the old arena, as #2");
    await follow(page, "Try in the Lab");
    await see(page, /#1 is gone\. It was melted into \w+ \w+ #5\./);
  });

  it("is shown as moved on the old site, which finds the successor by itself and links to it only if told", async () => {
    await send(old.admin, arenaCall(old.deployment, "pause", []));
    const site = await serveWorld(old, { pageFolder, pollMs: 250 });
    try {
      const page = await visit({ url: site.url, world: old }, "/bots/2");
      await see(page, "This bot has moved.");
      await see(
        page,
        `paused, and has a successor. Bots have moved to the arena at ${stage.world.deployment.contracts.arena}`,
      );
      expect(await page.locator("main").innerText()).not.to.match(/Ready|owner:|for now|Go to the new/i);

      const config: any = await (await fetch(`${site.url}/config.json`)).json();
      const json = { ...config, sites: { successor: "https://new.example" } };
      await page.route("**/config.json", (route) => route.fulfill({ json }));
      await page.goto("/bots/1");
      await see(page, "owner:");
      const onward = page.getByRole("link", { name: "Go to the new arena" });
      expect(await onward.getAttribute("href")).to.equal("https://new.example/garage");
    } finally {
      await site.close();
    }
  });

  it("ends in the Forge for a sparring player's spares, but never for its last bot", async () => {
    const { world } = stage;
    const sparring = await player(world, "sparring");
    const generations = async () =>
      (await readBotsOf(world.connection, sparring.account.address)).map((bot) => bot.generation);
    await buy(world, sparring, 3);
    expect(await forgeSpares(world, sparring, await chainTime(world))).to.equal(false);
    await buy(world, sparring, 1);
    expect(await forgeSpares(world, sparring, await chainTime(world))).to.equal(true);
    expect(await generations()).to.deep.equal([2, 3]);
  });
});
