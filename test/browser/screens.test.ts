import { gzipSync } from "node:zlib";
import { expect } from "chai";
import type { Page } from "playwright-core";
import { createApi, enterCall, send } from "#client";
import type { Demo } from "#local";
import { enterPlayers, settleAll, startAll } from "../support/world.ts";
import { regular } from "./support/regular.ts";
import { startStage } from "./support/stage.ts";
import { follow, open, panel, press, see } from "./support/steps.ts";
import { describeInBrowser, visit } from "./support/suite.ts";
import { DESKTOP, flawsOf, PHONE } from "./support/visit.ts";

const FIRST_LOAD_BYTES = 210_000;

describeInBrowser("Every screen", () => {
  let stage: Demo;
  let player: Awaited<ReturnType<typeof regular>>;

  /** Battles 1 to 3 are over, one in each league, and the last has a false result. Battle 4 is open. */
  before(async () => {
    stage = await startStage();
    const { world } = stage;
    player = await regular(stage, 12);
    const enter = (league: number, squad: number[]) =>
      send(player.signer, enterCall(world.deployment, { league, squad }));
    for (const [league, squad] of [[1], [2], [3, 4, 5]].entries()) {
      await enter(league, squad);
      await enterPlayers(world, ["a", "b", "c"], league);
      await startAll(world);
      await settleAll(world, league === 2 ? 1 : 0);
    }
    await enter(0, [6]);
    await enterPlayers(world, ["a", "b", "c"]);
    await startAll(world);
    await enter(0, [7]);
    await enterPlayers(world, ["a"]);
  });
  after(() => stage.close());

  /** How far the page overflows a phone when the reader has doubled the size of its text. */
  async function overflowWithLargeText(page: Page) {
    await page.setViewportSize(PHONE);
    return page.evaluate(() => {
      const root = document.documentElement;
      root.style.fontSize = "200%";
      const overflow = root.scrollWidth - root.clientWidth;
      root.style.fontSize = "";
      return overflow;
    });
  }

  async function inspect(page: Page, what: string) {
    expect(await overflowWithLargeText(page), `${what} with large text`).to.equal(0);
    for (const viewport of [PHONE, DESKTOP]) {
      await page.setViewportSize(viewport);
      expect(await flawsOf(page), `${what} at ${viewport.width} px`).to.deep.equal([]);
    }
  }

  /** Goes to each path as a link would, with no reload, and waits for a text that comes last. */
  async function tour(page: Page, screens: Record<string, string | RegExp>) {
    for (const [path, text] of Object.entries(screens)) {
      await open(page, path);
      await see(page, text);
      await inspect(page, path);
    }
  }

  it("plays a battle at once on the home screen, within the budget of JavaScript", async () => {
    const scripts: Promise<Buffer>[] = [];
    const page = await visit(stage, "/", {
      reducedMotion: "no-preference",
      prepare: (page) =>
        Promise.resolve(
          page.on("response", (response) => response.url().endsWith(".js") && scripts.push(response.body())),
        ),
    });
    await see(panel(page, "Replay"), "Round 1");
    expect(await panel(page, "Replay").innerText(), "made-up bots").not.to.include("#");
    await see(panel(page, "Latest battles"), "Battle 4");
    const bytes = (await Promise.all(scripts)).reduce((sum, script) => sum + gzipSync(script).length, 0);
    console.log(`      The home screen loads ${bytes} bytes of gzipped JavaScript.`);
    expect(bytes).to.be.within(1, FIRST_LOAD_BYTES);
  });

  it("is open to a visitor with no wallet, passes axe and fits 360 px", async () => {
    const page = await visit(stage, "/");
    await see(page, "First semifinal");
    await tour(page, {
      "/": "Battle 4",
      "/fight": "Sign in to send a bot in",
      "/battles/1": "Verified",
      [`/players/${player.address.toLowerCase()}`]: "Battle 4",
      "/lab?bot=3": /\d%/,
      "/bots/999": "There is no such bot",
    });
    for (const path of ["/battles/0", "/battles/1e0", "/players/<b>", "/nowhere"]) {
      await page.goto(path);
      await see(page, "There is no such");
    }
  });

  it("passes axe and fits 360 px for a player", async () => {
    const page = await visit(stage, "/garage", { wallets: player.wallets });
    await see(page, "Your result is in");
    await tour(page, {
      "/garage": "Your last battles",
      "/fight": "Go to the ring",
      "/fight?league=1": "Flee",
      "/fight?league=2": "Best against echoes",
      "/battles": "Watch it",
      "/battles/4": /The dice roll|The fight is on/,
      "/battles/3": "The record is wrong",
      "/hall-of-fame": "This ranking would tell",
      "/hall-of-fame?of=seasons": "battles to go",
      "/lab?league=gauntlet": "Next week",
      "/forge?bots=8-9-10": "Best for Classic",
      "/bots/4": /Center \w+ \w+ #3/,
    });
    await press(page, "Transfer");
    await inspect(page, "a dialog");
    await page.goto("/battles/2");
    await press(page, "Skip to the end");
    await see(page, "Champion on record");
    await inspect(page, "a replay's end");
  });

  it("gives a player's rank on their page and in the Hall of Fame, and a wing's whole squad in its history", async () => {
    const page = await visit(stage, `/players/${player.address}`, { wallets: player.wallets });
    const { items } = await createApi(stage.url).players();
    const rank = 1 + items.findIndex(({ owner }) => owner === player.address);
    await see(page, "You have not watched 3 results.");
    for (const [path, unwatched] of [
      ["/hall-of-fame?league=war", "1 result"],
      ["/", "3 results"],
    ] as const) {
      await open(page, path);
      await see(page, `You have not watched ${unwatched}. This ranking would tell how you did.`);
      expect(await page.getByRole("list", { name: "Podium" }).count()).to.equal(0);
    }
    await open(page, `/players/${player.address}`);
    await see(page, "your record and any bot that you won stay out of sight");
    await press(page, "Mark all as watched");
    await see(panel(page, "Record"), new RegExp(`^Rank${rank}$`));
    await follow(panel(page, "Record"), "Hall of Fame");
    await see(page, `You are number ${rank} among`);
    await see(page.locator("[data-row]").nth(rank - 1), /^You$/);
    await inspect(page, "a player's rank");
    await page.goto("/bots/5");
    await see(panel(page, "History"), /Center .+ #3 Wing 1 .+ #4 Wing 2 .+ #5/);
  });

  it("opens a battle on a phone with its stage in sight, and the bracket's ids in full at every width", async () => {
    const page = await visit(stage, "/battles/1", { viewport: PHONE });
    await see(page, "Verified");
    const scene = (await page.getByRole("img", { name: /battle log tells/ }).boundingBox())!;
    const dock = (await page.getByRole("navigation").boundingBox())!;
    expect(scene.y, "the stage, above the dock").to.be.within(0, dock.y - scene.height);

    const bracket = page.getByRole("list", { name: "Bracket" });
    expect(await bracket.innerText(), "a bot's number and name").to.match(/#\d+\s+[A-Z]\w+ [A-Z]\w+/);
    const ids = bracket.getByText(/^#\d+$/);
    await ids.evaluateAll((all) => all.forEach((id) => (id.textContent = "#9001")));
    for (const width of [360, 600, 800, 850, 950, 1100, 1280]) {
      await page.setViewportSize({ width, height: 800 });
      const cut = await ids.evaluateAll((all) => all.map((id) => id.scrollWidth > id.clientWidth));
      expect(cut, `at ${width} px`).to.deep.equal([false, false, false, false]);
    }
  });

  it("has War's labels and the ranking's links large enough for a phone", async () => {
    const page = await visit(stage, "/battles/3", { viewport: PHONE });
    const sizes = new Set<number>();
    const field = panel(page, "Replay").getByRole("img", { name: /battle log tells/ });
    for (let step = 0; step < 12; step++) {
      await press(page, "Step forward");
      const shown = await field
        .getByText(/\S/)
        .evaluateAll((labels) => labels.map((label) => parseFloat(getComputedStyle(label).fontSize)));
      for (const size of shown) sizes.add(size);
    }
    expect(Math.min(...sizes)).to.be.within(12, 16);
    expect(
      await field
        .locator("div + p")
        .filter({ hasText: /^\w+ \w+$/ })
        .count(),
      "names",
    ).to.equal(6);

    await open(page, "/hall-of-fame");
    await see(page, "Standings");
    const links = page.locator("main").getByRole("link");
    const sides = await links.evaluateAll((all) => all.flatMap((link) => [link.clientWidth, link.clientHeight]));
    expect(Math.min(...sides)).to.be.within(44, 60);
  });

  it("can be played with the keyboard alone", async () => {
    const { metamask, wallets, bots } = await regular(stage, 2);
    const page = await visit(stage, "/", { wallets });
    const tabTo = async (name: RegExp) => {
      for (let presses = 0; presses < 30; presses++) {
        await page.keyboard.press("Tab");
        if (name.test(await page.evaluate(() => document.activeElement!.textContent))) return;
      }
      throw new Error(`The Tab key never reached ${name}.`);
    };
    await see(page, "Play now");
    await tabTo(/^Play now/);
    await page.keyboard.press("Enter");
    await see(page, "Pick your bot");
    await page.keyboard.press("Tab");
    await page.keyboard.press("ArrowRight");
    await see(page, "Gauntlet queue");
    await tabTo(new RegExp(`^#${bots[0]} `));
    await page.keyboard.press("Space");
    await tabTo(/^Start/);
    await page.keyboard.press("Enter");
    await metamask.confirmTransaction();
    await see(panel(page, "Your tickets"), `#${bots[0]} in Gauntlet`);
  });
});
