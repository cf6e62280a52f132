import { expect } from "chai";
import type { Page } from "playwright-core";
import {
  bestSquads,
  bracketOdds,
  classic,
  gauntlet,
  hashWords,
  type League,
  LEAGUES,
  luckOf,
  moduleOf,
  MODULES,
  playBracket,
  starterTraits,
  war,
} from "#rules";
import { battleOf, type Bench, newBench, withSquad, withTraits } from "../../frontend/src/lab/bench.ts";
import type { Demo } from "../../packages/cli/src/demo/demo.ts";
import { buy, player } from "../support/world.ts";
import { startStage } from "./support/stage.ts";
import { panel, press, see } from "./support/steps.ts";
import { describeInBrowser, visit } from "./support/suite.ts";
import { flawsOf, PHONE, type VisitOptions } from "./support/visit.ts";

/** With `Math.random` held at a quarter, every sample fight has this seed. */
const SAMPLE_SEED = hashWords(2 ** 30);
/** What each league's stage must show at some point of the sample fight. */
const SIGHTS: Record<string, readonly RegExp[]> = {
  classic: [/\d counters?: \d+ a blow/, /Countered−\d+/],
  gauntlet: [/Flees below \d+%/, /Critical−\d+/, /Dodged/, /Survived|Wrecked/],
  war: [/Squad #\d+ attacks/, /Boosted|Weakened/, /Round 1/i, /Broken−\d+/],
};

const pick = (page: Page, name: string) => page.getByRole("radio", { name, exact: true }).check();
const sentencesOf = (lines: readonly string[]) => lines.flatMap((line) => line.split(/(?<=\.) /)).sort();

async function expectOdds(page: Page, league: League, bench: Bench) {
  const odds = bracketOdds(league, battleOf(bench, league), { runs: 10_000, seed: 1 });
  await see(page, "Over 10,000 brackets");
  expect(await panel(page, "Odds").locator("strong").allTextContents()).to.deep.equal(
    odds.map(({ champion }) => `${(champion.rate * 100).toFixed(1)}%`),
  );
}

async function watch(page: Page) {
  await press(page, "Watch a fight");
  const replay = panel(page, "Replay");
  return { replay, position: replay.getByRole("slider", { name: "Position" }) };
}

describeInBrowser("The Lab", () => {
  let stage: Demo;
  before(async () => (stage = await startStage()));
  after(() => stage.close());

  async function openLab(league: League, options: VisitOptions = {}) {
    const prepare = (page: Page) => page.addInitScript(() => (Math.random = () => 0.25));
    const page = await visit(stage, "/lab", { prepare, ...options });
    await pick(page, league.name);
    return page;
  }

  it("gives the odds of a rebuilt bot, and charts every counter", async () => {
    const page = await openLab(classic);
    await expectOdds(page, classic, newBench());

    await press(page, "Edit #9002");
    await pick(page, "Horns");
    await see(page, "counters Dome, Bucket, Arms · countered by Flame");
    await page.getByRole("slider", { name: "Generation" }).fill("0");
    const modules = newBench().bots[1]!.modules.with(0, MODULES.find(({ name }) => name === "Horns")!.id);
    await expectOdds(page, classic, withTraits(newBench(), { corner: 1, place: 0 }, { generation: 0, modules }));

    const marks = panel(page, "Counter chart").getByRole("img", { name: / counters / });
    const charted = await marks.evaluateAll((all) => all.map((mark) => mark.ariaLabel));
    const counters = MODULES.flatMap(({ name, antagonists }) =>
      antagonists.map((id) => `${name} counters ${moduleOf(id).name}`),
    );
    // Once in the row of each of its two modules.
    expect(charted.sort()).to.deep.equal([...counters, ...counters].sort());
  });

  it("loads real bots, and says why it cannot load others", async () => {
    const [id] = await buy(stage.world, await player(stage.world, "ada"), 1);
    const page = await visit(stage, `/lab?bot=${id}`);
    const workbench = panel(page, "Workbench");
    await see(workbench, `Bot #${id}`);
    for (const module of starterTraits(id!).modules) {
      expect(await workbench.getByRole("radio", { name: moduleOf(module).name }).isChecked()).to.equal(true);
    }

    for (const [typed, reason] of [
      ["<b>1</b>", /not a bot's number/],
      ["777", /777/],
      ["99999999999", /not a bot's number/],
    ] as const) {
      await workbench.getByRole("textbox").fill(typed);
      await press(workbench, "Load");
      await see(workbench.getByRole("alert"), reason);
      await see(workbench, `Bot #${id}`);
    }

    await pick(page, "Flame");
    await see(workbench, "Made-up #9001");
  });

  it("takes Gauntlet tactics from the heat map, and a War lineup from the ratings", async () => {
    const page = await openLab(gauntlet);
    await press(page, /\d%: flee below 15%, defend below 50%/);
    const tactics = newBench().tactics.with(0, { fleeBelow: 15, defendBelow: 50 });
    await expectOdds(page, gauntlet, { ...newBench(), tactics });

    await pick(page, war.name);
    const bench = newBench();
    const { squad } = bestSquads(bench.bots)[0]!;
    await press(page, `Use ${squad.map(({ id }) => `#${id}`).join(", ")}`);
    await see(page, `Center #${squad[0]!.id}`);
    await expectOdds(page, war, withSquad(bench, 0, squad));
    expect(await panel(page, "Odds").getByRole("button", { name: /^Edit/ }).allTextContents()).to.have.members(
      bench.bots.map(({ id }) => `#${id}`),
    );
  });

  for (const league of LEAGUES) {
    it(`steps through a ${league.name} fight on a phone, and tells all of it and no more`, async () => {
      const battle = battleOf(newBench(), league);
      const { bouts, champion } = playBracket(league, battle, luckOf(SAMPLE_SEED), { log: true });
      const page = await openLab(league, { viewport: PHONE });
      const { replay, position } = await watch(page);
      const bracket = replay.getByRole("list", { name: "Bracket" });
      expect(await bracket.textContent()).not.to.match(/won|lost/);
      expect(await bracket.getByRole("button").last().textContent()).not.to.include("#");

      await press(replay, "Step forward");
      await page.keyboard.press("ArrowRight");
      await page.keyboard.press("ArrowRight");
      await press(replay, "Step back");
      expect(await position.inputValue()).to.equal("2");
      expect(await flawsOf(page)).to.deep.equal([]);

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

      await see(replay, new RegExp(`^Champion (Squad )?#${battle.entrants[champion].squad[0].id}$`));
      const narrated = bouts.flatMap(({ log, entrants }) =>
        log.map((event) => league.narrate(event, [battle.entrants[entrants[0]], battle.entrants[entrants[1]]])),
      );
      const logged = await replay.getByRole("log").locator("p").allTextContents();
      const blows = logged.filter((line) => !/final$|#\d+ wins/i.test(line));
      expect(sentencesOf(blows)).to.deep.equal(sentencesOf(narrated));
    });
  }

  it("shows the bracket's ids in full at every width", async () => {
    const page = await openLab(classic);
    const { replay } = await watch(page);
    const ids = replay.getByRole("list", { name: "Bracket" }).getByText(/^#\d+$/);
    await ids.first().waitFor();
    for (const width of [360, 600, 800, 850, 950, 1100, 1280]) {
      await page.setViewportSize({ width, height: 800 });
      const cut = await ids.evaluateAll((all) => all.map((id) => id.scrollWidth > id.clientWidth));
      expect(cut, `at ${width} px`).to.deep.equal([false, false, false, false]);
    }
  });

  it("plays by itself, pauses, speeds up, skips and starts over", async () => {
    const page = await openLab(classic, { reducedMotion: "no-preference", viewport: PHONE });
    const { replay, position } = await watch(page);
    await press(replay, "Pause");
    await press(replay, "Skip to the end");
    await see(replay, "Champion");

    await press(replay, /^Final/);
    await press(replay, "Speed: 1×");
    await page.keyboard.press("s");
    await see(replay, "4×");
    await press(replay, "Play");
    await see(replay, "Champion");

    await page.keyboard.press("k");
    await page.keyboard.press("k");
    await replay.getByRole("button", { name: "Play" }).waitFor();
    expect(Number(await position.inputValue())).to.be.below(Number(await position.getAttribute("max")));
  });
});
