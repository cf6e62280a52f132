import { expect } from "chai";
import type { Page } from "playwright-core";
import { type ApiSeason, createApi, seasonName } from "#client";
import { playerNameOf } from "#rules";
import { ordinal } from "../../frontend/src/results/ladder.ts";
import type { Demo } from "#local";
import { BATTLES_TO_BE_LISTED, describeSeason, seasonAt } from "../../packages/indexer/src/seasons.ts";
import { chainTime, passTime } from "../support/world.ts";
import { fightEchoes, settle, startEchoBattles, truths } from "./support/echoes.ts";
import { regular } from "./support/regular.ts";
import { startStage } from "./support/stage.ts";
import { follow, panel, press, see, sharedLink, withoutIndexer } from "./support/steps.ts";
import { describeInBrowser, visit } from "./support/suite.ts";
import { flawsOf, PHONE } from "./support/visit.ts";

const LADDER = "/hall-of-fame?of=seasons";

const seasonPicker = (page: Page) => page.getByRole("combobox", { name: "Season" });
const ownPlace = (page: Page) => page.getByRole("group", { name: "Your place" });
const rowsOf = async (page: Page) =>
  (await page.locator("[data-row]").allInnerTexts()).map((row) => row.trim().split(/\s+/).join(" "));

describeInBrowser("Seasons", () => {
  let stage: Demo;
  let players: Awaited<ReturnType<typeof regular>>[];
  let past: ApiSeason;
  let current: ApiSeason;

  async function startNextSeason() {
    const now = await chainTime(stage.world);
    const season = describeSeason(seasonAt(now) + 1);
    await passTime(stage.world, season.startsAt - now);
    return season;
  }

  /** Four players were listed last month. This month, the first of them is one battle short. */
  before(async () => {
    stage = await startStage();
    const { world } = stage;
    past = await startNextSeason();
    players = [];
    while (players.length < 4) players.push(await regular(stage, BATTLES_TO_BE_LISTED));
    for (const { signer, bots } of players) await fightEchoes(world, signer, bots);
    current = await startNextSeason();
    await fightEchoes(world, players[0]!.signer, players[0]!.bots.slice(1));
    await passTime(world, world.deployment.parameters.disputeWindow);
  });
  after(() => stage.close());

  it("a battle moves a player only once it is final, and then says how", async () => {
    const { world } = stage;
    const { signer, bots, wallets, address } = players[0]!;
    const [battle] = await fightEchoes(world, signer, bots.slice(0, 1));
    const page = await visit(stage, battle!.path, { wallets, viewport: PHONE });
    await press(page, "Skip to the end");
    await see(page, /This result counts in (59\smin|1\sh)/);
    expect(await page.title()).to.equal(`Battle ${battle!.id} in Classic · Botarena`);
    expect(await sharedLink(page)).to.equal(stage.url + battle!.path);
    await follow(page, "See the ladder");
    await see(page, `You have not watched ${BATTLES_TO_BE_LISTED - 1} results. This ranking would tell`);
    await press(page, "Mark all as watched");
    await see(ownPlace(page), "1 battle to go");
    await see(page, "The podium is empty");
    await see(page, /in which it started, 1\sh after its result/);
    await see(panel(page, "Season"), /\d+\sd \d+\sh left/);
    const standing = () => createApi(stage.url).standing(address, { league: 0 });
    const { rating: before } = await standing();

    await page.goBack();
    await see(page, "Champion on record");
    await passTime(world, world.deployment.parameters.disputeWindow);
    await see(page, "That put you on the ladder, 1st");
    const { rating, tier } = await standing();
    await see(page, rating === before ? `stayed at ${rating}` : `from ${before} to ${rating}`);
    await follow(page, "See the ladder");
    await see(ownPlace(page), `You are 1st ${tier}, rated ${rating}.`);
    await see(page.getByRole("list", { name: "Tiers" }).locator("[aria-current=true]"), tier!);
    await see(ownPlace(page), `Battle ${battle!.id}: Your rating`);
    expect(await flawsOf(page)).to.deep.equal([]);
  });

  it("a past ladder is kept in the address, and its podium on its players' pages", async () => {
    const page = await visit(stage, `${LADDER}&season=<b>&league=9`);
    await see(page, "There is nothing here for league “9”");
    await see(page, "There is nothing here for season “<b>”");
    await seasonPicker(page).selectOption(past.id);
    await see(page, "This season is over");
    const { items } = await createApi(stage.url).ladder({ league: 0, season: past.id });
    await page.reload();
    await page.locator("[data-row]").nth(3).waitFor();
    expect(await rowsOf(page)).to.deep.equal(
      items.map(
        ({ rank, owner, rating, tier, battlesWon, battles }) =>
          `${rank} ${playerNameOf(owner)} ${rating} ${tier} ${battlesWon}/${battles}`,
      ),
    );
    expect(await flawsOf(page)).to.deep.equal([]);
    await page.getByRole("radio", { name: "War" }).check();
    await see(page, "The podium is empty");
    await page.goBack();
    await see(panel(page, "Season"), "left");
    expect(await seasonPicker(page).inputValue()).to.equal(current.id);
    // The address names no season, but a shared link must show the same ladder next month.
    expect(await page.title()).to.equal(`Classic ladder, ${seasonName(current)} · Botarena`);
    expect(await sharedLink(page)).to.equal(`${stage.url}${LADDER}&league=0&season=${current.id}`);

    const [, second, , fourth] = items;
    await page.goto(`/players/${second!.owner}`);
    await see(panel(page, "Podiums"), `2nd Classic ${seasonName(past)} ${second!.tier}, ${second!.rating}`);
    expect(await flawsOf(page)).to.deep.equal([]);
    await panel(page, "Podiums").getByRole("listitem").click();
    await see(page, "This season is over");

    const { wallets } = players.find(({ address }) => address === fourth!.owner)!;
    const own = await visit(stage, page.url(), { wallets });
    await press(own, "Show it anyway");
    await see(ownPlace(own), `You finished ${ordinal(fourth!.rank)}`);
  });

  it("a ladder and its medals are not called final while a late result can move them", async () => {
    const { world } = stage;
    const { disputeWindow } = world.deployment.parameters;
    const { signer, bots, wallets, address } = players[0]!;
    await fightEchoes(world, signer, bots.slice(2, 3));
    await passTime(world, current.endsAt - disputeWindow - (await chainTime(world)));
    await startEchoBattles(world, signer, bots.slice(1, 2));
    const late = await truths(world);
    await startNextSeason();
    await passTime(world, 2 * disputeWindow);
    const page = await visit(stage, `${LADDER}&season=${current.id}`, { wallets, viewport: PHONE });
    await press(page, "Mark all as watched");
    await see(page, "late results may still move this ladder");
    await see(ownPlace(page), "You are 1st so far");
    expect(await flawsOf(page)).to.deep.equal([]);

    await settle(world, late, "verdict");
    await page.goto(`/players/${address}`);
    await see(panel(page, "Podiums"), `${seasonName(current)}, so far`);
    await page.goBack();
    await passTime(world, disputeWindow);
    await press(page, "Show it anyway");
    await see(page, "This season is over");
    await see(ownPlace(page), "You finished 1st");
  });

  it("says that the records are out of reach with no indexer, and ranks nobody", async () => {
    const page = await visit(stage, LADDER, { prepare: withoutIndexer });
    for (const ranking of ["Seasons", "Bots"]) {
      await page.getByRole("radio", { name: ranking }).check();
      await see(page, "The records are out of reach");
      expect(await rowsOf(page)).to.deep.equal([]);
    }
    await page.getByRole("radio", { name: "Seasons" }).check();
    await page.unroute("**/api/**");
    await panel(page, "Season").waitFor();
  });

  it("says what an indexer of release 1 lacks, and shows the rest", async () => {
    const { wallets } = players[0]!;
    const prepare = async (page: Page) => {
      await page.route(/\/api\/.*[?&](kind|fought|pinned)=/, (route) => route.fulfill({ status: 400, json: {} }));
      await page.route(/\/api\/.*(seasons|moves|podiums)/, (route) => route.fulfill({ status: 404, json: {} }));
    };
    const page = await visit(stage, LADDER, { wallets, prepare });
    await see(page, "older than this page");
    expect(await page.locator("main").innerText()).not.to.match(/podium is empty|battles to go|does not answer/i);

    // The player's own record is hidden until the results are watched.
    await page.goto(`/players/${players[1]!.address}`);
    await see(panel(page, "Record"), "Titles");
    expect(await panel(page, "Podiums").count()).to.equal(0);
    await page.goto("/battles/1");
    await press(page, "Skip to the end");
    await see(page, "Champion on record");
    expect(await page.getByText("ladder").count()).to.equal(0);
  });
});
