import { expect } from "chai";
import type { Demo } from "#local";
import { startProxy } from "../support/proxy.ts";
import { enterPlayers, settleAll, startAll } from "../support/world.ts";
import { startStage } from "./support/stage.ts";
import { follow, see } from "./support/steps.ts";
import { describeInBrowser, visit } from "./support/suite.ts";

describeInBrowser("The page under a path of a proxy", () => {
  let stage: Demo;
  let proxy: Awaited<ReturnType<typeof startProxy>>;
  before(async () => {
    stage = await startStage();
    proxy = Object.assign(await startProxy("/games/arena"), { target: stage.url });
    await enterPlayers(stage.world, ["a", "b", "c", "d"]);
    await startAll(stage.world);
    await settleAll(stage.world);
  });
  after(() => (proxy.close(), stage.close()));

  it("opens at a deep link, moves about and reloads, and asks for nothing outside its path", async () => {
    const failed: string[] = [];
    const page = await visit({ ...stage, url: proxy.url }, `${proxy.url}/battles/1`, {
      prepare: (page) => page.on("response", (it) => it.status() >= 400 && failed.push(it.url())),
    });
    const replay = page.getByRole("list", { name: "Bracket" });
    await replay.waitFor();
    await follow(page, "Battles");
    await page.locator('a[href="/games/arena/battles/1"]').first().waitFor();
    expect(page.url()).to.equal(`${proxy.url}/battles`);
    const simulating = page.waitForEvent("worker");
    await follow(page, "Lab");
    await simulating;
    await see(page, /\d%/);
    const sheets = await page.locator("link[rel=stylesheet]").evaluateAll((links) => links.map((it: any) => it.href));
    expect(sheets).to.deep.equal([...new Set(sheets)]);
    await page.goBack();
    await page.goBack();
    await page.reload();
    await replay.waitFor();
    await follow(page, "Botarena");
    expect(page.url()).to.equal(`${proxy.url}/`);
    expect([proxy.strays, failed.filter((url) => !url.includes("/api/"))]).to.deep.equal([[], []]);
  });
});
