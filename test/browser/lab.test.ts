import { expect } from "chai";
import type { Page } from "playwright-core";
import {
  botNameOf,
  bracketOdds,
  classic,
  drawLots,
  encodeTactics,
  exactOdds,
  fullNameOf,
  gauntlet,
  gauntlet2,
  gauntletWeekAt,
  hashWords,
  type League,
  luckOf,
  moduleOf,
  MODULES,
  NEWEST_LEAGUES,
  playBracket,
  starterTraits,
  warRatingsOf,
  WEEK_SECONDS,
} from "#rules";
import { type Bench, benchIn, withChange } from "../../frontend/src/lab/bench.ts";
import { battleOf, fieldOf } from "../../frontend/src/lab/field.ts";
import { BRACKET_OPTIONS } from "../../frontend/src/odds/jobs.ts";
import type { Demo } from "#local";
import { buy, chainTime, passTime } from "../support/world.ts";
import { fakeHiding } from "./support/hiding.ts";
import { regular } from "./support/regular.ts";
import { startStage } from "./support/stage.ts";
import { areWithinReach, follow, panel, press, see, startNames } from "./support/steps.ts";
import { describeInBrowser, visit } from "./support/suite.ts";
import { flawsOf, PHONE, type VisitOptions } from "./support/visit.ts";

/** With `Math.random` held at a quarter, every sample fight has this seed. */
const SAMPLE_SEED = hashWords(2 ** 30);
/** What each league's stage must show at some point of the sample fight. */
const SIGHTS: Record<string, readonly RegExp[]> = {
  classic: [/\d counters?: \d+ a blow/, /Countered−\d+/],
  gauntlet: [/Flees below \d+%/, /Critical−\d+/, /Dodged/, /Survived|Wrecked/],
  war: [/Squad \w+ \w+ attacks/, /Boosted|Weakened/, /Round 1/i, /Broken−\d+/],
};

const war = NEWEST_LEAGUES[2]!;
const OPENING_BENCH = benchIn(new URLSearchParams());

const pick = (page: Page, name: string) => page.getByRole("radio", { name, exact: true }).check();
const sentencesOf = (lines: readonly string[]) => lines.flatMap((line) => line.split(/(?<=\.) /)).sort();

async function expectOdds(page: Page, league: League, bench: Bench, time?: number) {
  const battle = battleOf(fieldOf(bench, [], time), league);
  const odds = exactOdds(league, battle) ?? bracketOdds(league, battle, BRACKET_OPTIONS);
  for (const [corner, { champion }] of odds.entries()) {
    await see(panel(page, "Odds").getByRole("listitem").nth(corner), `${(champion.rate * 100).toFixed(1)}% champion`);
  }
  await see(page, league === classic ? "Exact" : "Over 10,000 brackets");
}

async function watch(page: Page) {
  await press(page, "Watch a fight");
  const replay = panel(page, "Replay");
  return { replay, position: replay.getByRole("slider", { name: "Position" }) };
}

describeInBrowser("The Lab", () => {
  let stage: Demo;
  /** No week ends during a test. */
  before(async () => {
    stage = await startStage();
    const now = await chainTime(stage.world);
    await passTime(stage.world, gauntletWeekAt(gauntlet2, now).endsAt - now);
  });
  after(() => stage.close());

  async function openLab(league: League, options: VisitOptions = {}) {
    const prepare = (page: Page) => page.addInitScript(() => (Math.random = () => 0.25));
    const page = await visit(stage, "/lab", { prepare, ...options });
    await pick(page, league.name);
    return page;
  }

  it("gives the odds of a rebuilt bot, keeps it through a reload and a shuffle, and charts every counter", async () => {
    const page = await openLab(classic);
    await expectOdds(page, classic, OPENING_BENCH);

    await press(page, /^Edit \w+ \w+ in corner B/);
    await pick(page, "Horns");
    await see(page, "counters Dome, Bucket, Arms · countered by Flame");
    const beforeDrag = page.url();
    await page.getByRole("slider", { name: "Generation" }).fill("0");
    // A drag is written to the address once it has ended.
    await page.waitForURL((url) => url.href !== beforeDrag);
    const modules = fieldOf(OPENING_BENCH, []).bots[1]!.modules.with(
      0,
      MODULES.find(({ name }) => name === "Horns")!.id,
    );
    const rebuilt = withChange(OPENING_BENCH, { corner: 1, place: 0 }, { bot: { generation: 0, modules } });
    await expectOdds(page, classic, rebuilt);
    const link = page.url();
    await press(page, "Shuffle");
    await press(page, "Undo");
    expect(page.url()).to.equal(link);
    await press(page, "Shuffle");
    await page.goBack();
    await page.reload();
    await expectOdds(page, classic, rebuilt);
    await see(page, "Matchups of B");

    const marks = panel(page, "Counter chart").getByRole("img", { name: / counters / });
    const charted = await marks.evaluateAll((all) => all.map((mark) => mark.ariaLabel));
    const counters = MODULES.flatMap(({ name, antagonists }) =>
      antagonists.map((id) => `${name} counters ${moduleOf(id).name}`),
    );
    // Once in the row of each of its two modules.
    expect(charted.sort()).to.deep.equal([...counters, ...counters].sort());
  });

  it("loads real bots at their real ages, says why it cannot load others, and carries mine over to Fight", async () => {
    const { world } = stage;
    const old = await buy(world, world.admin, 3);
    await passTime(world, 120 * 86_400);
    const { wallets, bots } = await regular(stage, 4);
    const page = await visit(stage, `/lab?bot=${old[0]}&d=777`, { wallets, viewport: PHONE });
    const workbench = panel(page, "Workbench");
    const strip = page.getByRole("group", { name: "Chances of becoming champion" });
    const load = async (typed: string) => {
      await workbench.getByRole("textbox").fill(typed);
      await press(workbench, "Load");
    };
    await see(page.getByRole("alert"), "A made-up bot stands in for #777");
    await see(workbench, fullNameOf({ id: old[0]!, ...starterTraits(old[0]!) }));
    for (const module of starterTraits(old[0]!).modules) {
      expect(await workbench.getByRole("radio", { name: moduleOf(module).name }).isChecked()).to.equal(true);
    }
    for (const [typed, reason] of [
      ["<b>1</b>", /not a bot's number/],
      ["777", /no bot #777 yet/],
      ["99999999999", /not a bot's number/],
    ] as const) {
      await load(typed);
      await see(workbench.getByRole("alert"), reason);
      await see(workbench, fullNameOf({ id: old[0]!, ...starterTraits(old[0]!) }));
    }

    const failure = page.getByRole("alert").filter({ hasText: "A made-up bot stands in" });
    for (const [id, retry] of [
      [bots[1]!, () => load(`${bots[1]}`)],
      [bots[2]!, () => press(failure.locator(".."), "Try again")],
    ] as const) {
      await page.route("**/rpc", (route) => route.abort());
      await load(`${id}`);
      await see(failure, `A made-up bot stands in for #${id}`);
      await page.unroute("**/rpc");
      await retry();
      await see(workbench, fullNameOf({ id, ...starterTraits(id) }));
      await see(workbench, "Real ·");
    }
    await load(`${old[0]}`);

    // The chain answers for none of these until all have been asked for.
    const asked = Promise.withResolvers<void>();
    await page.route("**/rpc", (route) => asked.promise.then(() => route.continue()));
    await press(strip, /^B/);
    await load(`${old[1]}`);
    await press(strip, /^C/);
    await load(`#${old[2]}`);
    await press(strip, /^D/);
    await press(workbench, new RegExp(`^#${bots[0]} `));
    asked.resolve();
    await pick(page, gauntlet.name);
    await see(page, "day 90, blows");
    expect(new URL(page.url()).searchParams.has("bot")).to.equal(false);

    await press(page, /\d%: flee below 15%, defend below 50%/);
    const { y, height } = (await strip.boundingBox())!;
    expect([y >= 0, y + height < 100], "the odds stay in sight").to.deep.equal([true, true]);
    await follow(page, new RegExp(`^Fight with \\w+ \\w+ #${bots[0]}$`));
    await startNames(page, [bots[0]!]);
    await see(page, "below 50% health");
    await page.goBack();

    await pick(page, war.name);
    const { bestSquads, rateBot } = warRatingsOf(war);
    const best = bestSquads(bots.toReversed().map((id) => ({ id, ...starterTraits(id) })))[0]!.squad;
    const names = best.map(fullNameOf).join(", ");
    await press(page, `Use ${names}`);
    const center = panel(page, "Ratings of D")
      .getByRole("listitem")
      .filter({ hasText: `Center ${fullNameOf(best[0]!)}` });
    await see(center, `with BWA ${Math.round(rateBot(best[0]!).bwa).toLocaleString("en")}.`);
    expect(await flawsOf(page)).to.deep.equal([]);
    await follow(page, `Fight with ${names}`);
    await startNames(
      page,
      best.map(({ id }) => id),
    );
    await page.goBack();
    await pick(page, "Flame");
    await see(workbench, "Made-up · corner D");
    await press(page, "Watch a fight");
    await see(panel(page, "Replay"), "First semifinal");
    expect(await page.locator("main").innerText()).not.to.match(/#9\d{3}/);
  });

  it("takes tactics from the heat map, recommends no made-up bot, counts heat, and decides a level bout", async () => {
    const page = await openLab(gauntlet2);
    await press(page, /\d%: flee below 15%, defend below 50%/);
    const tactics = OPENING_BENCH.tactics.with(0, encodeTactics({ fleeBelow: 15, defendBelow: 50 }));
    await expectOdds(page, gauntlet2, { ...OPENING_BENCH, tactics }, await chainTime(stage.world));

    await pick(page, war.name);
    await see(page, "Load three real bots");
    await page.getByRole("slider", { name: "Heat" }).fill("10");
    await see(page, "heat of 10 leaves it 95% of its supply");

    const writes = await page.getByRole("slider", { name: "Heat" }).evaluate(async (slider: HTMLInputElement) => {
      let count = 0;
      addEventListener("replaceState", () => count++);
      for (let step = 1; step <= 60; step++) {
        slider.stepUp(step % 2 ? -1 : 1);
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        await Promise.resolve();
      }
      return count;
    });
    expect(writes, "writes to the address in a drag").to.be.at.most(1);
    await page.waitForURL(/h10/);

    for (const name of ["Horns", "Arms", "Flame"]) await pick(page, name);
    await see(page, "No such bot can be won or forged");

    await page.goto("/lab?a=x3&b=x3&c=%3F&league=chess");
    await see(page, "There is nothing here for c “?” or league “chess”");
    const twins = panel(page, "Matchups").getByRole("listitem").first();
    expect(await twins.textContent()).to.match(/^Ties against B.*level, so it is decided by lot/);
  });

  it("tries either week, and a link keeps its week and its version when they are no longer the arena's", async () => {
    const next = (await chainTime(stage.world)) + WEEK_SECONDS;
    const { name } = gauntletWeekAt(gauntlet2, next);
    const page = await openLab(gauntlet2, { viewport: PHONE });
    await pick(page, `Next week ${name}`);
    await expectOdds(page, gauntlet2, OPENING_BENCH, next);
    expect(await flawsOf(page)).to.deep.equal([]);

    await passTime(stage.world, 2 * WEEK_SECONDS);
    await page.reload();
    await see(page, `This week ${gauntletWeekAt(gauntlet2, next + WEEK_SECONDS).name}`);
    await page.getByRole("radio", { name: new RegExp(` ${name}$`), checked: true }).waitFor();
    await expectOdds(page, gauntlet2, OPENING_BENCH, next);

    await page.goto("/lab?league=gauntlet/1");
    await page.getByRole("radio", { name: "Gauntlet v1", checked: true }).waitFor();
    await expectOdds(page, gauntlet, OPENING_BENCH);
    expect(await panel(page, "The line").count()).to.equal(0);
  });

  for (const league of NEWEST_LEAGUES) {
    it(`steps through a ${league.name} fight on a phone, and tells all of it and no more`, async () => {
      const battle = battleOf(fieldOf(OPENING_BENCH, [], await chainTime(stage.world)), league);
      const { bouts, champion } = playBracket(league, drawLots(battle, SAMPLE_SEED), luckOf(SAMPLE_SEED), {
        log: true,
      });
      const page = await openLab(league, { viewport: PHONE });
      const { replay, position } = await watch(page);
      const bracket = replay.getByRole("list", { name: "Bracket" });
      expect(await bracket.textContent()).not.to.match(/won|lost/);
      expect(await bracket.getByRole("button").last().textContent()).to.match(/not known yet.*not known yet/);

      await press(replay, "Step forward");
      await page.keyboard.press("ArrowRight");
      await page.keyboard.press("ArrowRight");
      await press(replay, "Step back");
      expect(await position.inputValue()).to.equal("2");
      expect(await flawsOf(page)).to.deep.equal([]);

      await replay.getByRole("img", { name: /battle log tells/ }).evaluate((scene) => {
        scrollBy(0, scene.getBoundingClientRect().top + scene.clientHeight / 2 - innerHeight);
      });
      expect(await areWithinReach(page.getByRole("navigation").getByRole("link"))).not.to.include(false);

      await page.keyboard.press("Home");
      const frames = await replay.evaluate(async (root) => {
        const texts: string[] = [];
        for (let scene; (scene = root.querySelector("[role=img]")); await Promise.resolve()) {
          texts.push(scene.textContent);
          root.querySelector<HTMLElement>("[aria-label='Step forward']")!.click();
        }
        return texts;
      });
      for (const sight of SIGHTS[league.key] ?? []) expect(frames.join("\n")).to.match(sight);

      await see(replay, new RegExp(`^Champion (Squad )?${botNameOf(battle.entrants[champion].squad[0])}$`));
      const narrated = bouts.flatMap(({ log, entrants }) =>
        log.map((event) =>
          league.narrate(event, [battle.entrants[entrants[0]], battle.entrants[entrants[1]]], botNameOf),
        ),
      );
      const logged = await replay.getByRole("log").locator("p").allTextContents();
      const blows = logged.filter((line) => !/final$|^(Squad )?\w+ \w+ wins/i.test(line));
      expect(sentencesOf(blows)).to.deep.equal(sentencesOf(narrated));
    });
  }

  it("plays by itself, pauses, speeds up, skips and starts over", async () => {
    const page = await openLab(classic, { reducedMotion: "no-preference", viewport: PHONE });
    const { replay, position } = await watch(page);
    await press(replay, "Pause");
    await press(replay, "Skip to the end");
    await see(replay, "Champion");

    await press(replay, /^Final/);
    await press(replay, "Speed: 1×");
    await page.keyboard.press("S");
    await see(replay, "4×");
    await press(replay, "Play");
    await see(replay, "Champion");

    await page.keyboard.press("k");
    await page.keyboard.press("k");
    await replay.getByRole("button", { name: "Play" }).waitFor();
    expect(Number(await position.inputValue())).to.be.below(Number(await position.getAttribute("max")));

    // In a hidden tab it waits, for longer than any beat lasts at this speed.
    await page.evaluate(fakeHiding);
    await page.evaluate("hide()");
    await press(replay, "Play");
    const step = await position.inputValue();
    await page.evaluate(() => new Promise((waited) => setTimeout(waited, 1000)));
    expect(await position.inputValue()).to.equal(step);
  });
});
