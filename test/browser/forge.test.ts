import { expect } from "chai";
import { zeroAddress } from "viem";
import {
  arenaCall,
  DEVELOPMENT_BEACON,
  enterCall,
  PUBLIC_PARAMETERS,
  readBots,
  readBotsOf,
  readPrices,
  send,
} from "#client";
import { deployArena } from "#node";
import { forgeChoices, genesOf, moduleOf, SLOTS, starterTraits } from "#rules";
import { type Demo, forgeSpares, type World } from "#local";
import { pageFolder } from "#node/package";
import { serveWorld } from "../../packages/site/test/serving.ts";
import { startReleaseWorld } from "../support/releases.ts";
import { buy, chainTime, player } from "../support/world.ts";
import { regular } from "./support/regular.ts";
import { follow, panel, press, see, transact } from "./support/steps.ts";
import { describeInBrowser, visit } from "./support/suite.ts";

describeInBrowser("A bot's whole life, in an arena that succeeds one of release 1", () => {
  let old: World;
  let stage: Demo;
  before(async () => {
    old = await startReleaseWorld(1, PUBLIC_PARAMETERS);
    const { arena, bots, lens } = old.deployment.contracts;
    const deployment = await deployArena(old.admin, {
      ...{ parameters: PUBLIC_PARAMETERS, drand: DEVELOPMENT_BEACON, relays: [] },
      predecessor: { arena, bots, lens },
    });
    const world = { ...old, deployment, connection: { ...old.connection, deployment } };
    const site = await serveWorld(world, { pageFolder, pollMs: 250 });
    stage = { url: site.url, world, close: () => site.close().then(old.close) };
  });
  after(() => stage.close());

  it("is brought over, built in the Lab, melted, and remembered", async () => {
    const { world } = stage;
    const { metamask, wallets, signer: wallet } = await regular(stage);
    await buy(old, await player(old, "somebody else"), 1);
    await buy(old, wallet, 5);
    await send(wallet, enterCall(old.deployment, { league: 0, squad: [6] }));
    const { inForce } = await readPrices(world.connection);
    const dearer = { ...inForce, forgePrice: 2n * inForce.forgePrice };
    await send(world.admin, arenaCall(world.deployment, "announcePrices", [dearer]));

    const page = await visit(stage, "/", { wallets });
    await see(page, /Prices change in .* the Forge from 0\.0005\sETH to 0\.001\sETH\./);
    await see(page, "You have 5 bots waiting in the old arena.");
    await follow(page, "Bring them over");
    await see(panel(page, "In the old arena"), "#6 must first leave the old queue");
    await transact(page, metamask, /^First, allow/, /^Allow this arena/);
    await transact(page, metamask, "Bring over 4 bots", "Bring over 4 bots");
    await see(panel(page, "Your bots"), "4 bots");
    await see(panel(page, "In the old arena"), "1 bot");

    // The old #2, #3 and #4 are now #1, #2 and #3.
    const parents = [starterTraits(2), starterTraits(3), starterTraits(4)] as const;
    const wanted = SLOTS.map((_, slot) => parents[slot % 3].modules[slot]);
    await page.goto(`${stage.url}/lab?league=classic&a=x${genesOf({ generation: 2, modules: wanted }).toString(16)}`);
    await follow(page, "Open in the Forge");
    const anvil = panel(page, "The new bot");
    await see(anvil, "from #1, #2, #3");
    const picked = () =>
      anvil.locator("[role=radiogroup]:not([aria-label=League]) label:has(:checked)").allInnerTexts();
    const namesOf = (modules: readonly number[]) => modules.map((id) => moduleOf(id).name);
    expect(await picked()).to.deep.equal(namesOf(wanted));
    expect(await anvil.getByRole("radio").count()).to.equal(3 + forgeChoices(parents).flat().length);
    await see(anvil, "Its class has no echoes yet");

    const linked = page.url();
    await press(anvil, "Best for Classic");
    await page.waitForURL((url) => url.href !== linked);
    await page.goBack();
    await page.reload();
    await see(anvil, "from #1, #2, #3");
    expect(await picked()).to.deep.equal(namesOf(wanted));

    await press(anvil, /^Forge for 0\.0005/);
    await see(page.getByRole("dialog"), "#1, #2, #3 are destroyed for good");
    await transact(page, metamask, /^Destroy and forge/, "Melt #1, #2, #3");
    const [first, forged] = await readBots(world.connection, [1, 5]);
    expect(first.owner).to.equal(zeroAddress);
    expect(forged).to.deep.include({ generation: 2, modules: wanted, owner: wallet.account.address });

    await follow(page, "See #5");
    await see(page, "in the Forge, from #1 #2 #3");
    await follow(page, "#1");
    await see(page, "It was melted into #5.");
    await see(page, "in the old arena, as #2");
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
