import { readFile } from "node:fs/promises";
import { expect } from "chai";
import type { Page } from "playwright-core";
import { parseEther } from "viem";
import {
  arenaCall,
  createLinkSecret,
  CUP_GIVE_UP_SECONDS,
  cupLinkOf,
  linkKeyOf,
  readCup,
  readNewestCups,
  send,
  setNicknameCall,
  transferCall,
} from "#client";
import type { Demo } from "#local";
import { enterCup, hostCup, playCupToEnd } from "../support/cups.ts";
import { until } from "../support/until.ts";
import { passTime, player } from "../support/world.ts";
import { advice, eavesdrop, inspect, standing } from "./support/cups.ts";
import { fakeHiding } from "./support/hiding.ts";
import { regular } from "./support/regular.ts";
import { startStage } from "./support/stage.ts";
import {
  areWithinReach,
  follow,
  open,
  panel,
  press,
  reasonAgainst,
  see,
  starterName,
  tap,
  toast,
  transact,
  withoutIndexer,
} from "./support/steps.ts";
import { describeInBrowser, visit } from "./support/suite.ts";
import { PHONE } from "./support/visit.ts";

describeInBrowser("Around a cup", () => {
  let stage: Demo;
  before(async () => (stage = await startStage()));
  after(() => stage.close());

  const newest = async () => (await readNewestCups(stage.world.connection, { limit: 1 }))[0]!;

  it("a host fills in one form, finds the cup listed, adds it to a calendar, and cancels it", async () => {
    const [{ wallets, metamask, address }, guest] = [await regular(stage), await regular(stage)];
    await send(guest.signer, setNicknameCall(stage.world.deployment, "Grace"));
    const page = await visit(stage, "/cups", { wallets });
    await see(page, "No cup is open");
    await follow(page, /^Host a cup/);
    await page.getByRole("radio", { name: /^War/ }).check();
    await page.getByLabel("Title").fill("Lunch; or, war");
    await page.getByRole("radio", { name: "By name" }).check();
    await page.getByLabel("Guests").fill("@grace, Nobody");
    await see(page, "Nobody has the nickname “Nobody”");
    await page.getByLabel("Guests").fill("@grace");
    await see(page, `Grace (${guest.address.slice(0, 6)}`);
    await page.getByRole("radio", { name: "Anyone" }).check();
    await page.getByText("Stake, prize and format").click();
    await page.getByLabel("Prize, in ETH").fill("0.5");
    await page.waitForURL(/prize=0\.5/);
    await page.reload();
    await see(page, /0\.5\sETH and gas/);
    await inspect(page, "the host's form");
    await press(page, "Host the cup");
    await metamask.confirmTransaction();
    await see(standing(page), "8 places left");
    const cup = await newest();
    expect(cup).to.deep.include({
      title: "Lunch; or, war",
      host: address,
      places: 8,
      prize: parseEther("0.5"),
      guests: [],
      linkKey: undefined,
    });
    expect(cup.rules).to.match(/^war/);
    await advice(page);
    await inspect(page, "a new cup of war");

    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Add to calendar")]);
    const calendar = (await readFile(await download.path(), "utf8")).replaceAll("\r\n ", "");
    expect(calendar).to.include(`DTSTART:${new Date(cup.closesAt * 1000).toISOString().replace(/[-:]|\.000/g, "")}`);
    expect(calendar).to.include("SUMMARY:Lunch\\; or\\, war").and.to.include(`${stage.url}/cups/${cup.id}`);

    await page.goBack();
    await see(panel(page, "Cups and challenges"), "You host");
    await inspect(page, "the list of cups");
    await follow(page, "Botarena");
    await see(page, "Next cup: Lunch; or, war");
    await inspect(page, "home");
    await follow(page, "See the cup");
    await press(page, "Cancel the cup");
    await see(page.getByRole("dialog"), /0\.5\sETH, goes back/);
    await transact(page, metamask, "Call it off", /^Call off cup/);
    await see(standing(page), "Its host cancelled it");
  });

  it("own bots are picked with no request, changed and taken out, and one that is given away puts its entry out", async () => {
    const { world } = stage;
    const cup = await hostCup(world, { league: "war", format: "own-bots", places: 2, stake: parseEther("0.01") });
    const { wallets, metamask, signer, address, bots } = await regular(stage, 4);
    const wire = eavesdrop();
    const page = await visit(stage, `/cups/${cup.id}`, { wallets, prepare: wire.prepare });
    const pick = async (ids: number[]) => {
      for (const id of ids) await tap(page, id);
      await advice(page);
    };
    await advice(page);
    await inspect(page, "own bots");
    expect(await wire.during(() => pick(bots.slice(0, 3)))).to.deep.equal([]);
    await transact(page, metamask, "Seal and enter", /^Enter challenge/);
    await press(page, "Leave");
    await see(page.getByRole("dialog"), /0\.0102\sETH, goes back/);
    await transact(page, metamask, "Give up my place", /^Leave challenge/);
    expect((await readCup(world.connection, cup.id)).entries).to.deep.equal([]);
    await transact(page, metamask, "Seal and enter", /^Enter challenge/);
    expect(await wire.during(() => press(page, "Change my entry").then(() => pick(bots.slice(1))))).to.deep.equal([]);
    await transact(page, metamask, "Seal the change", /^Change your entry/);
    await see(panel(page, "Your entry"), `#${bots[3]}`);

    await open(page, `/forge?bots=${bots.slice(0, 3).join("-")}`);
    await press(page, /^Forge for/);
    await see(
      page.getByRole("dialog"),
      new RegExp(`needs ${starterName(bots[1])}.* #${bots[2]}\\..*stake of 0\\.01\\sETH is lost`),
    );
    expect(await page.getByRole("button", { name: /^Destroy and forge/ }).count()).to.equal(0);

    const heir = (await player(world, "heir")).account.address;
    const offer = async (id: number) => {
      await open(page, `/bots/${id}`);
      await page.getByRole("heading", { level: 1, name: `#${id}` }).waitFor();
      await press(page, "Transfer");
      await page.getByLabel("New owner").fill(heir);
      await press(page, "Continue");
    };
    const giveAway = page.getByRole("button", { name: "Give it away" });
    await offer(bots[0]!);
    await giveAway.waitFor();
    await page.keyboard.press("Escape");
    await offer(bots[3]!);
    await see(page, `Your entry to Challenge ${cup.id} needs ${starterName(bots[3])}`);
    expect(await giveAway.count()).to.equal(0);
    await inspect(page, "a sealed bot's transfer");
    const secrets = await page.evaluate(() => localStorage["botarena/1/cup entries"]);
    const keepSecrets = async (json: string) => {
      await page.evaluate((kept) => localStorage.setItem("botarena/1/cup entries", kept), json);
      await page.reload();
    };
    await keepSecrets("[]");
    await offer(bots[3]!);
    await see(page, "was sealed in another browser");
    await giveAway.waitFor();
    // Nor does it matter that this browser has never seen the cup, that many are newer, or that the indexer is down.
    for (let newer = 0; newer < 21; newer++) await hostCup(world);
    await page.evaluate(() => localStorage.removeItem("botarena/1/own cups"));
    await page.reload();
    await offer(bots[3]!);
    await see(page, "was sealed in another browser");
    await page.keyboard.press("Escape");
    await withoutIndexer(page);
    await offer(bots[3]!);
    await see(page, "was sealed in another browser");
    await page.unroute("**/api/**");
    await keepSecrets(secrets);
    await open(page, `/cups/${cup.id}`);
    await send(signer, transferCall(world.deployment, address, heir, bots[3]!));
    await see(page, `You no longer own ${starterName(bots[3])}`);
    await enterCup(world, cup, "heir");
    await see(standing(page), "The challenge is on");
    expect(await reasonAgainst(page, "Open my entry now")).to.match(/no longer yours/);
    const ended = await playCupToEnd(world, cup.id);
    expect(ended.entries[0]).to.deep.include({ fault: "not-owner", bots: bots.slice(1) });
    await see(page, /Your entry is out\. A bot was not the entrant's.* Your stake of 0\.01\sETH stays in the pot/);
    await see(panel(page, "Who is in"), `It named ${bots.slice(1).map(starterName).join(", ")}.`);
    await see(standing(page), "No other entry was both opened and legal");
    await open(page, `/players/${heir}`);
    await see(panel(page, "Cups won"), `Challenge ${cup.id}`);
  });

  it("says why somebody cannot enter, and gives back the money of a cup that too few entered", async () => {
    const { world } = stage;
    const { wallets, metamask } = await regular(stage);
    const key = createLinkSecret();
    const guests = [(await player(world, "a")).account.address, (await player(world, "b")).account.address];
    const linked = await hostCup(world, { linkKey: linkKeyOf(key), stake: parseEther("0.01") });
    const listed = await hostCup(world, {
      guests,
      places: 2,
      title: "The great winter championship of the Thursday night robot club",
    });
    const page = await visit(stage, `/cups/${listed.id}`, { wallets, viewport: PHONE });
    await see(page, "You are not invited");
    await see(standing(page), "this account is not one");
    expect(await areWithinReach(standing(page).getByRole("heading")), "under a long title").to.deep.equal([true]);
    for (const name of ["a", "b"]) await enterCup(world, listed, name);
    await see(page, "This challenge is full");
    await open(page, "/cups/999");
    await see(page, "There is no such cup");
    await open(page, `/cups/${linked.id}#key=${key.slice(0, 20)}`);
    await see(page, "it may have been cut short");
    await open(page, `/cups/${linked.id}`);
    await see(page, "Yours has no key");
    await see(standing(page), "a key, which you do not have");
    await page.getByRole("textbox", { name: "The whole link" }).fill(cupLinkOf(stage.url, linked.id, key));

    await send(world.admin, arenaCall(world.deployment, "pause", []));
    expect(await reasonAgainst(page, "Seal and enter")).to.match(/paused/);
    await send(world.admin, arenaCall(world.deployment, "unpause", []));
    await transact(page, metamask, "Seal and enter", /^Enter cup/);
    await passTime(world, 3600);
    await see(standing(page), "It closed with fewer than two entries");
    await inspect(page, "a cup that is called off");
    await transact(page, metamask, /^Call it off and take 0\.0102/, /^Call off cup/);
    await see(panel(page, "Where the money went"), /0\.0102\sETH back/);

    await passTime(world, CUP_GIVE_UP_SECONDS + 3600);
    await open(page, `/cups/${listed.id}`);
    await see(page, "Its drand round is 30 days overdue");
    await transact(page, metamask, "Call it off", /^Call off challenge/);
    await see(standing(page), "was not recorded within 30 days");
  });

  it("offers no stake where stakes are forbidden, and no cups where there are none", async () => {
    const config: any = await (await fetch(`${stage.url}/config.json`)).json();
    const prepare = (page: Page) => page.route("**/config.json", (route) => route.fulfill({ json: config }));
    config.deployment.cups.allowsStakes = false;
    const page = await visit(stage, "/cups/new?stake=1", { prepare });
    await see(page, "This arena's cups take no stakes");
    await page.getByLabel("Stake, in ETH").fill("");
    await page.getByLabel("Stake, in ETH").waitFor({ state: "detached" });
    delete config.deployment.cups;
    await page.goto("/cups/1");
    await see(page, "This arena has no cups");
    expect(await page.getByRole("navigation").innerText()).not.to.match(/cups/i);
  });

  it("a tab in the background tells that a challenge is taken, that it is decided, and that a cup is open", async () => {
    const { world } = stage;
    const { wallets, metamask } = await regular(stage);
    const told: string[] = [];
    const prepare = async (page: Page) => {
      await page.exposeFunction("notified", (text: string) => told.push(text));
      await page.addInitScript(fakeHiding);
    };
    const page = await visit(stage, "/cups/challenge?who=anyone", { wallets, prepare, permissions: ["notifications"] });
    await see(page.getByRole("banner"), /ETH/);
    await press(page, "Seal and challenge");
    await metamask.confirmTransaction();
    await press(standing(page), "Notify me");
    await see(page, "Stop notifying me");
    await follow(page, "Garage");
    await page.evaluate("hide()");

    const cup = await newest();
    await enterCup(world, cup, "taker");
    await see(toast(page, "Your challenge is taken!"), "See it");
    await until(() => told.length > 0);
    await playCupToEnd(world, cup.id);
    await see(toast(page, "Your challenge is decided!"), "Watch");
    await until(() => told.length > 1);
    const next = await hostCup(world, { title: "Buy my coin" });
    await until(() => told.length > 2);
    expect(told).to.deep.equal([
      `Your challenge is taken! Challenge ${cup.id}, in Classic. /cups/${cup.id}`,
      `Your challenge is decided! Challenge ${cup.id}, in Classic. /cups/${cup.id}`,
      `A new cup is open Cup ${next.id}, in Classic. /cups/${next.id}`,
    ]);
  });
});
