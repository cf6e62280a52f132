import { expect } from "chai";
import type { Page } from "playwright-core";
import { type QueuedTicket, readBots, readOpenBattles, readPool, readQueue } from "#client";
import { classic, encodeTactics, type Entrant, exactOdds, STARTER_CLASS, ticketOdds } from "#rules";
import { TICKET_OPTIONS } from "../../frontend/src/odds/jobs.ts";
import type { Demo } from "#local";
import { buy, enterPlayers, passTime, player } from "../support/world.ts";
import { passUntilResolvable } from "./support/clock.ts";
import { fightEchoes } from "./support/echoes.ts";
import { regular } from "./support/regular.ts";
import { startStage } from "./support/stage.ts";
import {
  focusIsOnBody,
  follow,
  open,
  panel,
  press,
  reasonAgainst,
  see,
  starterName,
  startNames,
  tap,
  transact,
} from "./support/steps.ts";
import { describeInBrowser, visit } from "./support/suite.ts";
import { flawsOf, PHONE } from "./support/visit.ts";

const pick = (page: Page, name: string) => page.getByRole("radio", { name }).check();

/** The figure, once it has been worked out. */
function oddsOf(page: Page, kind: string) {
  return page.locator(`[aria-label="Odds to win ${kind}"][aria-busy=false] > strong`).innerText();
}

describeInBrowser("Fight", () => {
  let stage: Demo;
  before(async () => (stage = await startStage()));
  after(() => stage.close());

  async function ticketsOf(owner: string): Promise<QueuedTicket[]> {
    return (await readQueue(stage.world.connection)).filter((ticket) => ticket.owner === owner);
  }

  it("suggests the best odds, and takes tickets to echoes in every way, with no keeper", async () => {
    const { world } = stage;
    const { connection, deployment } = world;
    const veteran = await player(world, "veteran");
    await fightEchoes(world, veteran, await buy(world, veteran, 5));

    const { metamask, wallets, bots, address } = await regular(stage, 4);
    const pool = await readPool(connection, { league: 0, class: STARTER_CLASS });
    const entrants = (await readBots(connection, bots)).map((bot): Entrant => ({ squad: [bot], tactics: 0 }));
    const [best, ...others] = entrants
      .map((entrant) => ({
        id: entrant.squad[0].id,
        ...ticketOdds(classic, { ...entrant, startedAt: 0 }, pool, TICKET_OPTIONS),
      }))
      .sort((a, b) => b.rate - a.rate);
    const page = await visit(stage, "/fight", { wallets, viewport: PHONE });
    const [form, tickets] = [panel(page, "Pick your bot"), panel(page, "Your tickets")];
    await startNames(page, [best!.id]);
    expect(await oddsOf(page, "against echoes")).to.equal(`${Math.round(best!.rate * 100)}%`);
    await see(form, "Averaged over the 5 echoes of its class");
    await see(form, /Waits up to 5\smin for three other players. If they do not come, it fights echoes/);
    await see(form, "a waiting bot can be seen, and countered");

    await transact(page, metamask, /^Start against/, `Enter ${starterName(best!.id)} in Classic`);
    await see(tickets, /Otherwise, echoes in [345]\smin/);
    await startNames(page, [others[0]!.id]);
    expect((await ticketsOf(address)).map(({ mode }) => mode)).to.deep.equal(["patient"]);
    expect(await flawsOf(page)).to.deep.equal([]);
    await tap(page, best!.id);
    expect(await reasonAgainst(page, /^Start against/)).to.include(
      `#${best!.id} is already in the queue or in a battle.`,
    );
    await press(tickets, "Fight echoes now");
    await metamask.confirmTransaction();
    await see(tickets, "Waiting for a keeper to start its battle against echoes");
    await see(page, "Nobody is waiting");

    await pick(page, "Several");
    await press(form, "All ready");
    await tap(page, others[1]!.id);
    await page.reload();
    await startNames(page, "2 tickets");
    await press(form, "Fight echoes now");
    await metamask.confirmTransaction();
    await startNames(page, [others[1]!.id]);
    expect((await ticketsOf(address)).map(({ id, mode }) => [id, mode])).to.have.deep.members(
      [best!, others[0]!, others[2]!].map(({ id }) => [id, "now"]),
    );

    const { gracePeriod } = deployment.parameters;
    const ticket = tickets.getByRole("listitem").filter({ hasText: `#${best!.id} in Classic` });
    await passTime(world, gracePeriod);
    await see(ticket, /It pays 0\.00005\sETH with the result, and its gas costs about 0\.0\d+\sETH/);
    await transact(page, metamask, "Start all 3", "Start 3 battles");
    await see(ticket, "has started, against echoes");
    await passUntilResolvable(world);
    await see(ticket, /It pays 0\.0001\sETH, and its gas costs about 0\.0\d+\sETH/);
    await press(tickets, "Resolve all 3");
    await metamask.confirmTransaction();
    await tickets.waitFor({ state: "detached" });
    expect(await focusIsOnBody(page)).to.equal(false);
    expect(await readOpenBattles(connection)).to.deep.equal([]);

    // The bot that rests is the one that was sent last, and is not offered again.
    await open(page, `/fight?bot=${best!.id}`);
    await see(form, `#${best!.id} can fight in`);
    await open(page, "/fight");
    await startNames(page, [others[1]!.id]);
    await see(form.getByRole("button", { name: new RegExp(`^#${best!.id} `) }), "?–?");
  });

  it("gives exact odds against ready rivals, seats bots where it is told, and remembers them and their tactics", async () => {
    const { world } = stage;
    await enterPlayers(world, ["a", "b", "c"]);
    const [a, b, c] = (await readQueue(world.connection)).slice(-3);
    const { metamask, wallets, bots, address } = await regular(stage, 4);
    const [first, second, third, fourth] = bots as [number, number, number, number];
    const [bot] = await readBots(world.connection, [first]);
    const [exact] = exactOdds(classic, { startedAt: 0, entrants: [{ squad: [bot!], tactics: 0 }, a!, b!, c!] })!;
    const page = await visit(stage, `/fight?bot=${first}`, { wallets });
    await see(page, "to win against players, exactly");
    expect(await oddsOf(page, "against players")).to.equal(`${Math.round(exact.champion.rate * 100)}%`);
    await see(page, "Joins three other players who are ready");
    const chances = (await readBots(world.connection, bots)).map((own) => {
      const [odds] = exactOdds(classic, { startedAt: 0, entrants: [{ squad: [own], tactics: 0 }, a!, b!, c!] })!;
      return odds.champion.rate;
    });
    const suggested = await page.getByRole("button", { name: /^Best against players: / }).textContent();
    expect(chances[bots.indexOf(Number(suggested!.split("#")[1]))]).to.equal(Math.max(...chances));
    await page.getByRole("button", { name: /^Best against echoes: / }).waitFor();

    await pick(page, "War");
    await pick(page, "Wing 2");
    await tap(page, third);
    await tap(page, second);
    await startNames(page, [first, second, third]);

    await pick(page, "Gauntlet");
    await tap(page, fourth);
    await page.getByRole("slider", { name: "Flee" }).fill("37");
    await page.getByRole("slider", { name: "Defend" }).fill("62");
    await follow(page, "Try in the Lab");
    await see(panel(page, "Workbench"), `#${fourth}`);
    await see(page, "62% health");
    await page.goBack();
    await pick(page, "Classic");
    await page.goto(`/fight?league=2&bot=${first}`);
    await startNames(page, [first, second, third]);
    await follow(page, "Fight");
    await pick(page, "Gauntlet");
    await transact(page, metamask, /^Start against/, `Enter ${starterName(fourth)} in Gauntlet`);
    expect((await ticketsOf(address)).map(({ id, tactics }) => [id, tactics])).to.deep.equal([
      [fourth, encodeTactics({ fleeBelow: 37, defendBelow: 62 })],
    ]);

    // Tactics from the Lab stay whichever bot is picked, and go with every ticket.
    const tactics = encodeTactics({ fleeBelow: 75, defendBelow: 50 });
    await open(page, `/fight?league=gauntlet&tactics=${tactics}`);
    for (const id of [first, second]) await tap(page, id);
    await pick(page, "Several");
    await tap(page, third);
    expect(await page.getByRole("slider", { name: "All 2: Flee" }).inputValue()).to.equal("75");
    await transact(page, metamask, /^Start against/, "Enter 2 tickets in Gauntlet");
    expect((await ticketsOf(address)).slice(1).map((ticket) => ticket.tactics)).to.deep.equal([tactics, tactics]);
    await transact(page, metamask, "Leave with all 3", "Take 3 tickets out of the queue");
    expect(await ticketsOf(address)).to.deep.equal([]);

    // Without odds a bot is still offered, but none is called the best.
    await page.route("**/simulation.worker*", (route) => route.abort());
    await pick(page, "Classic");
    await see(page, "The simulator did not start");
    await page.getByRole("button", { name: /^Start against players \w+ \w+ #/, disabled: false }).waitFor();
    await page.getByRole("button", { name: "Best against players", exact: true, disabled: true }).waitFor();
  });
});
