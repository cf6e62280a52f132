import { expect } from "chai";
import { arenaCall, readBattles, readQueue, readReplay, send } from "#client";
import type { Demo } from "#local";
import { attachArena } from "#local/public";
import { codeHashOf, deployReferee } from "../support/own-league.ts";
import { until } from "../support/until.ts";
import { passTime } from "../support/world.ts";
import { startStage } from "./support/stage.ts";
import { panel, press, see } from "./support/steps.ts";
import { describeInBrowser, visit } from "./support/suite.ts";
import { flawsOf, PHONE } from "./support/visit.ts";

describeInBrowser("A league of the operator's own, on a site beside a local node", () => {
  let stage: Demo;
  before(async () => (stage = await startStage({ trust: { codeHashes: [codeHashOf("SumoReferee")] } })));
  after(() => stage.close());

  it("is entered without a wallet, says whose rules it has, and shows the Referee's scores", async () => {
    const { admin, deployment, connection, node } = stage.world;
    const referee = await deployReferee(admin, "SumoReferee");
    for (const added of [referee, await deployReferee(admin, "Unseated")]) {
      await send(admin, arenaCall(deployment, "addLeague", [added]));
    }
    const page = await visit(stage, "/fight?league=3", { viewport: PHONE });
    await see(page, /^Sumo opens in/);
    await passTime(stage.world, deployment.parameters.priceNotice);
    await see(page, "These rules are the operator's own.");

    await press(page, "Play without a wallet");
    await press(page, /^Buy/);
    await page.getByRole("radio", { name: "2", exact: true }).check();
    await page.reload();
    await see(page, "Pick your bot");
    expect(await flawsOf(page)).to.deep.equal([]);
    await press(page, /^Fight echoes now/);
    await until(async () => (await readQueue(connection)).length > 0);
    const [ticket] = await readQueue(connection);
    expect(ticket).to.include({ league: 3, tactics: 2, mode: "now" });

    await (await attachArena({ request: node.request }, deployment)).play(ticket!.id, { outcome: "win" });
    const [battle] = await readBattles(connection, [1]);
    const { bouts } = await readReplay(connection, referee, battle!.inputs!, battle!.seed!);
    await page.goto("/battles/1");
    await see(page, /Verified.*by the Referee/);
    await see(page, "These rules are the operator's own.");
    await see(panel(page, "Scores"), "Final");
    const shown = await panel(page, "Scores").locator("p > b").allInnerTexts();
    expect(shown).to.deep.equal(bouts.flatMap(({ scores }) => scores.map(String)));
    expect(await flawsOf(page)).to.deep.equal([]);

    await page.goto("/fight?league=4");
    await see(page, "This page does not know this league");
    expect(await page.getByRole("radiogroup", { name: "League" }).innerText())
      .to.match(/Unknown rules/)
      .and.not.match(/Closed/);
    await page.goBack();
    await see(page, "Champion on record");
  });
});
