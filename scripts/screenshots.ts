// Retakes the pictures of the README and the manual from a real demo.
import { join } from "node:path";
import type { Page } from "playwright-core";
import { parseEther } from "viem";
import { timeOfRound, waitForCup } from "#client";
import { enterCup, hostCup, passUntil, player, startDemo, type World } from "#local";
import { packageRoot } from "#node/package";
import { launchChromium } from "../test/browser/support/chromium.ts";
import { follow, panel, press, see, toast } from "../test/browser/support/steps.ts";
import { openVisit } from "../test/browser/support/visit.ts";

/** How far into a round its blows are landing. */
const IMPACT_MS = 900;
const CUP_PLACES = 8;

async function stepToFirstRound(page: Page): Promise<void> {
  const replay = panel(page, "Replay");
  await press(replay, "Pause");
  await replay.getByRole("slider").fill("0");
  while ((await replay.getByText(/^Round 1/).count()) === 0) await press(replay, "Step forward");
}

/** Freezes whatever moves at its most dramatic, and takes the picture. */
async function capture(page: Page, name: string): Promise<void> {
  await page.mouse.move(0, 0);
  await page.evaluate(`{
    document.activeElement.blur();
    scrollTo(0, 0);
    for (const animation of document.getAnimations()) {
      animation.pause();
      animation.currentTime = ${IMPACT_MS};
    }
  }`);
  const path = join("docs/images", name);
  await page.screenshot({ path: join(packageRoot, path), quality: 75 });
  console.error(`Wrote ${path}`);
}

/** It is for guests only, so that no sparring player takes a place. The demo's keeper runs it. */
async function playCup(world: World): Promise<number> {
  const guests = [];
  for (let place = 0; place < CUP_PLACES; place++) guests.push(await player(world, `guest ${place}`));
  const cup = await hostCup(world, await player(world, "host"), {
    title: "Friday night cup",
    prize: parseEther("0.05"),
    guests: guests.map(({ account }) => account.address),
  });
  for (const guest of guests) await enterCup(world, guest, cup);
  await passUntil(world, timeOfRound(world.deployment.drand, cup.timelockRound));
  await waitForCup(world.connection, cup.id);
  return cup.id;
}

const browser = await launchChromium();
const demo = await startDemo({ port: 0, rpcPort: 0 });
try {
  const { page } = await openVisit(browser, demo, "/", { viewport: { width: 1280, height: 814 } });
  await stepToFirstRound(page);
  await capture(page, "home.jpg");

  await page.setViewportSize({ width: 1280, height: 972 });
  await follow(page, "Play now");
  await press(page, "Play without a wallet");
  await press(page, /^Buy 3/);
  await page.getByRole("radio", { name: "Gauntlet" }).check();
  await see(page, "to win against echoes this week");
  await toast(page, /^Buy/).waitFor({ state: "hidden" });
  await page.getByText("Working it out").first().waitFor({ state: "hidden" });
  await capture(page, "fight.jpg");

  await page.getByRole("radio", { name: "War" }).check();
  await press(page, /^Start/);
  await follow(toast(page, "Your result is in"), "Watch");
  await see(page, "Verified");
  await toast(page, /^Enter/).waitFor({ state: "hidden" });
  await stepToFirstRound(page);
  await capture(page, "battle.jpg");

  await page.goto(`${demo.url}/cups/${await playCup(demo.world)}`);
  await press(page, "Just tell me");
  await see(panel(page, "Standing"), "is the champion");
  await capture(page, "cup.jpg");
} finally {
  await browser.close();
  await demo.close();
}
