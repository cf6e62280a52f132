import { expect } from "chai";
import type { Page } from "playwright-core";
import { arenaCall, readBattles, send, transferCall, VOID_AFTER_SECONDS } from "#client";
import type { Demo } from "#local";
import { developmentKey, LOCAL_ROLES } from "#node";
import { fullNameOf, nameOf, playerNameOf, starterTraits } from "#rules";
import { passTime } from "../support/world.ts";
import { passUntilResolvable } from "./support/clock.ts";
import { fightEchoes, settle, startEchoBattles, type Truth, truths } from "./support/echoes.ts";
import { regular } from "./support/regular.ts";
import { startStage } from "./support/stage.ts";
import { follow, open, panel, press, see, toast, transact, withoutIndexer } from "./support/steps.ts";
import { describeInBrowser, visit } from "./support/suite.ts";
import { flawsOf, PHONE } from "./support/visit.ts";

const focused = (page: Page, href: string) => page.locator(`a[href="${href}"]:focus`);
const youAre = (id: number) => `You are ${fullNameOf({ id, ...starterTraits(id) })}`;

describeInBrowser("Results", () => {
  let stage: Demo;
  let player: Awaited<ReturnType<typeof regular>>;
  let elder: typeof player;
  let fought: Truth[];
  let cases: Record<"won" | "lost" | "withheld" | "invented", Truth>;

  const wallet = (role: number) => stage.world.fundedWallet(developmentKey(role));

  /** The elder fights battles 1 to 4, and the player the next 48: so many that there are surely two wins. */
  before(async () => {
    stage = await startStage();
    [elder, player] = [await regular(stage, 5), await regular(stage, 50)];
    await fightEchoes(stage.world, elder.signer, elder.bots.slice(0, 4));
    await startEchoBattles(stage.world, player.signer, player.bots.slice(0, 48));
    fought = await truths(stage.world);
    const [won, withheld] = fought.filter((battle) => battle.won) as [Truth, Truth];
    const [lost, invented] = fought.filter((battle) => !battle.won) as [Truth, Truth];
    cases = { won, lost, withheld, invented };
    await settle(stage.world, [withheld, invented], "lie");
    await settle(
      stage.world,
      fought.filter((battle) => battle !== withheld && battle !== invented),
      "verdict",
    );
  });
  after(() => stage.close());

  it("a list keeps its choices, depth, scroll and focus through Back, a reload and a shared link", async () => {
    const page = await visit(stage, "/battles", { wallets: player.wallets, viewport: PHONE });
    await see(toast(page, "Your result is in"), "Battle 52, in Classic against echoes, and 47 more");
    await press(toast(page, "Your result is in"), "Dismiss");
    for (const name of ["Mine", "Classic", "Echoes"]) await page.getByRole("radio", { name }).check();
    await see(page, "You have not watched 48 results.");
    await press(page, "Show more");
    await focused(page, "/battles/32").waitFor();

    const row = page.getByRole("link", { name: /^Battle 20 / });
    await row.scrollIntoViewIfNeeded();
    const { y } = (await row.boundingBox())!;
    await row.click();
    await see(page, "✓ Verified");
    for (const comeBack of [() => page.goBack(), () => page.reload()]) {
      await comeBack();
      await focused(page, "/battles/20").waitFor();
      expect((await row.boundingBox())!.y).to.be.closeTo(y, 2);
    }

    await page.route("**/api/battles?*", (route) => route.abort());
    await press(page, "Show more");
    await see(page, "The indexer gave no more rows");
    await page.unroute("**/api/battles?*");
    await press(page, "Show more");
    await focused(page, "/battles/12").waitFor();
    expect(await page.getByRole("button", { name: "Show more" }).count()).to.equal(0);

    const friend = await visit(stage, page.url());
    await friend.getByRole("radio", { name: playerNameOf(player.address), checked: true }).waitFor();
    await see(friend, "Battle 5");
    expect(await friend.locator("[data-row]").count()).to.equal(48);
    await friend.goto("/battles?player=%3Cb%3E&league=9&kind=x&show=1e9");
    await see(friend, "There is nothing here for player “<b>” or league “9” or kind “x”");
    await see(friend, "Battle 52");
    expect(await friend.locator("[data-row]").count()).to.equal(20);
    await friend.getByRole("radio", { name: "War" }).check();
    await see(friend, "No battle matches");

    await open(page, "/garage");
    await see(panel(page, "Your bots"), "50 bots");
    await see(page.getByRole("link", { name: new RegExp(`^#${cases.won.tickets[0]} |^#${player.bots[47]} `) }), "?–?");
    await press(page, "Mark all as watched");
    await page.getByText("?–?").first().waitFor({ state: "hidden" });
    await see(panel(page, "Your bots"), `${50 + fought.filter(({ won }) => won).length} bots`);
    await open(page, `/battles?player=${player.address}&show=60`);
    for (const [{ id }, finish] of [
      [cases.won, "Won"],
      [cases.lost, "Lost"],
    ] as const) {
      await page
        .getByRole("link", { name: new RegExp(`^Battle ${id} .* \\w+ \\w+ #\\d+ You .* ${finish}`, "i") })
        .waitFor();
    }
    expect(await page.locator("main").innerText()).not.to.match(/Watch it|not watched/);
  });

  it("an echo battle shows its echoes and wild bots, and its draw is verified with no indexer", async () => {
    const page = await visit(stage, "/battles/1", {
      wallets: player.wallets,
      prepare: withoutIndexer,
      viewport: PHONE,
    });
    await see(page, /Verified in your browser.*the draw of the rivals/);
    await see(page, "A wild bot is made from the seed");
    expect(await panel(page, "Fighters").locator('a[href^="/bots/"]').count()).to.equal(1);
    expect(await flawsOf(page)).to.deep.equal([]);

    const { lost, won } = cases;
    await open(page, lost.path);
    await see(page, youAre(lost.tickets[0]));
    await press(page, "Skip to the end");
    await see(page, /Not this time.*is champion, so there is no reward/);
    const seats = await panel(page, "Fighters").getByRole("listitem").allInnerTexts();
    for (const [rival, echo] of lost.echoes.entries()) {
      expect(seats[rival + 1]).to.include(nameOf(lost.inputs.entrants[rival + 1]!.squad[0]));
      expect(seats[rival + 1]).to.include(echo ? `Echo from battle ${echo.battle}` : "Wild");
    }
    expect(await panel(page, "Replay").innerText()).not.to.include("Generation");

    await open(page, won.path);
    await see(page, youAre(won.tickets[0]));
    await press(page, "Skip to the end");
    await see(page, "The reward is yours!");
    await open(page, `/battles?player=${player.address}`);
    await page
      .getByRole("link", { name: new RegExp(`^Battle ${won.id} .*with \\w+ \\w+ #${won.tickets[0]} Won`) })
      .waitFor();
    expect(await page.getByText("Watch it").count()).to.equal(46);
  });

  it("a dispute mints a reward that was withheld and burns one that was invented, and the page says who did what", async () => {
    const { withheld, invented } = cases;
    const { connection, deployment } = stage.world;
    const liar = playerNameOf((await wallet(LOCAL_ROLES.cheat)).account.address);
    const page = await visit(stage, withheld.path, { wallets: player.wallets });
    await press(page, "Skip to the end");
    await see(page, /Your bot won.*The record withholds the reward/);
    await transact(page, player.metamask, "Dispute", `Dispute battle ${withheld.id}`);
    await see(page, new RegExp(`The keeper ${liar} .* recorded a false result. You caught it.*the dispute minted it`));
    await see(page, "The reward is yours!");

    const { reward } = (await readBattles(connection, [invented.id]))[0]!.result!;
    await open(page, invented.path);
    await see(page, "The record is wrong");
    await press(page, "Skip to the end");
    await see(page, /Your bot lost, but a false record crowns it.*A dispute would take it away/);
    await send(elder.signer, arenaCall(deployment, "dispute", [invented.id]));
    await see(page, new RegExp(`${playerNameOf(elder.address)} caught it.* #${reward}, and the dispute burnt it`));
    await open(page, `/bots/${reward}`);
    await see(
      page,
      `This bot is gone. It was the reward of a false result in battle ${invented.id}, and a dispute burnt it.`,
    );
    expect(await page.locator("main").innerText()).not.to.match(/0x0000|Ready/);
  });

  it("an indexer that names another draw is contradicted", async () => {
    const page = await visit(stage, cases.lost.path, {
      prepare: (page) =>
        page.route(`**/api${cases.lost.path}`, async (route) => {
          const json: any = await (await fetch(route.request().url())).json();
          json.echo.origins[0] = 999;
          await route.fulfill({ json });
        }),
    });
    await see(page, "The indexer is wrong");
    await see(page, "Verified in your browser");
    expect(await page.locator("main").innerText()).not.to.include("battle 999");
  });

  it("a gift does not make its battles the new owner's, and a history says how a bot's echoes fared", async () => {
    const { world } = stage;
    const heir = await regular(stage);
    const battle = fought.at(-1)!;
    const echo = battle.echoes[0]!;
    const [{ id }] = echo.squad;
    await passTime(world, world.deployment.parameters.disputeWindow);
    await send(elder.signer, transferCall(world.deployment, elder.address, heir.address, id));

    const page = await visit(stage, `/battles/${echo.battle}`, { wallets: heir.wallets });
    await press(page, "Skip to the end");
    await see(panel(page, "Fighters").getByRole("listitem").first(), playerNameOf(elder.address));
    await see(page, "Enter a bot");
    await follow(panel(page, "Fighters"), fullNameOf(echo.squad[0]));
    await see(page, /Its echoes have gone \d+–\d+ in bouts/);
    await page.getByRole("radio", { name: "Its echoes" }).check();
    await page.getByRole("link", { name: new RegExp(`^Battle ${battle.id} `) }).click();
    await see(page, `Echo from battle ${echo.battle}`);
    expect(await page.locator("body").innerText()).not.to.match(/You are|Your result is in/);

    await open(page, `/players/${player.address}`);
    await see(page, player.address);
    await see(panel(page, "Record"), String(fought.filter(({ won }) => won).length));
  });

  it("Fight, the Forge and a cup give away no result, though the bots that were won are free by now", async () => {
    const page = await visit(stage, "/fight", { wallets: player.wallets });
    await see(page, "You have not watched 48 results.");
    await see(panel(page, "Pick your bot"), "1–6 of 50");
    await open(page, `/forge?bots=${player.bots.slice(0, 3).join("-")}`);
    await see(panel(page, "Choose three"), "1–9 of 50");
    await press(page, /^Forge for/);
    expect(await page.getByRole("dialog").getByText("Result not watched").count()).to.equal(3);
    await page.goto("/cups/challenge?league=classic&who=anyone&format=own-bots");
    await see(page, "You have not watched 48 results. Until then, any bot that you won stays out of sight.");
  });

  it("Fight picks no bot until it knows which rewards may be shown", async () => {
    const answer = Promise.withResolvers<void>();
    const prepare = async (page: Page) => {
      await page.route("**/api/battles?*", (route) => answer.promise.then(() => route.continue()));
    };
    const page = await visit(stage, "/fight", { wallets: player.wallets, prepare });
    // The page stores its scan of the chain only after the garage has been read.
    await page.waitForFunction(() => localStorage.getItem("botarena/1/trails"));
    expect(await page.locator("main").innerText()).to.include("Finding your bots");
    answer.resolve();
    await see(panel(page, "Pick your bot"), "1–6 of 50");
  });

  it("a battle that waits for its round is resolved or voided, and the ranking stays whole as the result lands", async () => {
    const { world } = stage;
    await startEchoBattles(stage.world, player.signer, player.bots.slice(48, 49));
    const page = await visit(stage, "/battles/53", { wallets: player.wallets });
    await see(page, /Nobody can know the rivals|A keeper will record the draw/);
    await see(page, youAre(player.bots[48]!));

    const fame = await visit(stage, "/hall-of-fame");
    await press(fame, "Show more");
    await press(fame, "Show more");
    await fame.locator("[data-row]").nth(51).waitFor();
    expect(await fame.locator("[data-row]").count(), "only bots that have fought").to.equal(52);
    expect(await fame.locator("[data-row]").last().innerText(), "a loser, and no idle bot above it").to.include("0–1");

    await passUntilResolvable(world);
    await transact(page, player.metamask, "Resolve", /^Resolve battle/);
    await see(page, /Verified.*the Referee decided it/);
    await fame.locator("[data-row]").nth(52).waitFor();
    expect(new Set(await fame.locator("[data-row] th > div > a").allInnerTexts()).size).to.equal(53);

    await startEchoBattles(stage.world, player.signer, player.bots.slice(49));
    await passTime(world, VOID_AFTER_SECONDS);
    await open(page, "/battles/54");
    await transact(page, player.metamask, "Void", /^Void battle/);
    await see(page, "This battle was called off");
    await follow(page, "Battles");
    await page.getByRole("link", { name: /^Battle 54 .*No reward Voided/ }).waitFor();
  });
});
