import { expect } from "chai";
import { createApi, inEther } from "#client";
import type { Demo } from "#local";
import { rough, shortDay } from "../../frontend/src/report/amounts.ts";
import { Game } from "../../packages/indexer/test/game.ts";
import { until } from "../support/until.ts";
import { chainTime } from "../support/world.ts";
import { startStage } from "./support/stage.ts";
import { follow, panel, press, see } from "./support/steps.ts";
import { describeInBrowser, visit } from "./support/suite.ts";
import { flawsOf, PHONE } from "./support/visit.ts";

describeInBrowser("The report", () => {
  let stage: Demo;

  before(async () => {
    stage = await startStage();
    const game = await Game.on(stage.world, 1);
    for (const days of [2, 1, 0]) {
      await game.play("settled", 0);
      if (days !== 1) await game.playEchoes("settled", 0);
      await game.wait(days * 86_400 + 1);
    }
    const now = await chainTime(stage.world);
    await until(
      async () =>
        (
          await createApi(stage.url)
            .report()
            .catch(() => undefined)
        )?.time === now,
    );
  });
  after(() => stage.close());

  it("draws the API's figures on a phone, reads out the day that is pressed, and keeps its span", async () => {
    const { days, total } = await createApi(stage.url).report({ days: 7 });
    const page = await visit(stage, "/hall-of-fame", { viewport: PHONE });
    await follow(page.getByRole("contentinfo"), "Report");
    await page.getByRole("radio", { name: "7 days" }).check();
    await page.reload();
    await see(panel(page, "In 7 days"), rough(inEther(total.income.total)));
    await see(panel(page, "Keeper 1"), rough(inEther(total.keepers[0]!.profit!)));
    expect(await flawsOf(page)).to.deep.equal([]);

    const place = days.findIndex(({ battles }) => battles.live > 0);
    const slider = page.getByRole("slider", { name: "Battles: day" });
    const { width } = (await slider.boundingBox())!;
    await slider.click({ position: { x: (width * (place + 0.15)) / days.length, y: 100 } });
    const { day, battles } = days[place]!;
    const rows = await page.getByRole("table", { name: "Battles" }).getByRole("row").allInnerTexts();
    expect(rows.slice(0, 3).map((row) => row.trim().split(/\s+/).join(" "))).to.deep.equal([
      `${shortDay(day)} 7 days`,
      `Live ${battles.live} ${total.battles.live}`,
      `Echoes ${battles.echo} ${total.battles.echo}`,
    ]);
  });

  it("says so when the indexer does not answer or the link is wrong, and tries again", async () => {
    const prepare = (page: any) => page.route("**/api/report*", (route: any) => route.abort());
    const page = await visit(stage, "/report?days=week", { prepare });
    await see(page, "The report is out of reach");
    await see(page, /covers from 1 to 366 days/);
    await page.unrouteAll();
    await press(page.getByRole("alert").filter({ hasText: "The report is out of reach" }), "Try again");
    await see(page, "In 30 days");

    await prepare(page);
    const notice = page.getByText("Part of this page could not be read");
    await until(async () => {
      await page.evaluate(() => dispatchEvent(new Event("visibilitychange")));
      return notice.isVisible();
    });
    await see(page, "In 30 days");
    await page.unrouteAll();
    await page.evaluate(() => dispatchEvent(new Event("visibilitychange")));
    await notice.waitFor({ state: "hidden" });
  });
});
