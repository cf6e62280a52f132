import { expect } from "chai";
import { type Bot, PUBLIC_PARAMETERS, type QueuedTicket } from "#client";
import { classic, classOf, fullNameOf, STARTER_CLASS, starterTraits, war, warRatingsOf } from "#rules";
import { parseSeats, withSeated, withToggled } from "../src/collection/seats.ts";
import { allTickets, candidatesOf, whyCannotEnter } from "../src/fight/lineup.ts";
import { newsOfTicket, unattendedStarts, wouldTell } from "../src/fight/ticketNews.ts";
import { meetingOf } from "../src/odds/rivals.ts";
import { describeChance, describeMeeting, describePool } from "../src/odds/wording.ts";

function bot(id: number, changes: Partial<Bot> = {}): Bot {
  const rested = { wins: 0, losses: 0, heat: 0, readyAt: 0, lockedUntil: 0, entered: false };
  return { ...starterTraits(id), ...rested, id, owner: "0x01", bornAt: 0, ...changes };
}

function ticket(id: number, changes: Partial<QueuedTicket> = {}): QueuedTicket {
  return {
    id,
    owner: `0x${id}`,
    league: 0,
    group: 0,
    enteredAt: 0,
    mode: "live",
    squad: [bot(id)],
    tactics: 0,
    ...changes,
  };
}

const idsOf = (items: readonly { id: number }[]) => items.map(({ id }) => id);
const plain = (text: string | undefined) => text?.replaceAll("\u00a0", " ");

describe("Seating bots", () => {
  it("puts a bot in the seat that was chosen, and never in two", () => {
    expect(withSeated([1, 2, 3], 0, 3)).to.deep.equal([3, 2, 1]);
    expect(withSeated([1, 2, 3], 1, 9)).to.deep.equal([1, 9, 3]);
    expect(withSeated([1, 0, 0], 2, 9)).to.deep.equal([1, 0, 9]);
    expect(withSeated([1, 0, 0], 1, 1)).to.deep.equal([0, 1, 0]);
    expect(parseSeats("7-x-7-0-12")).to.deep.equal([7, 0, 0, 0, 12]);
  });

  it("adds and takes out the bots of several tickets, and leaves the other squads as they are", () => {
    expect(withToggled([0], 1, 5)).to.deep.equal([5]);
    expect(withToggled([5], 1, 6)).to.deep.equal([5, 6]);
    expect(withToggled([5, 6], 1, 5)).to.deep.equal([6]);
    expect(withToggled([6], 1, 6)).to.deep.equal([0]);
    expect(withToggled([1, 2, 3], 3, 4)).to.deep.equal([1, 2, 3, 4, 0, 0]);
    expect(withToggled([1, 2, 3, 4, 5, 6], 3, 2)).to.deep.equal([1, 0, 3, 4, 5, 6]);
    expect(withToggled([1, 0, 3, 4, 5, 6], 3, 9)).to.deep.equal([1, 9, 3, 4, 5, 6]);
  });

  it("fills as many tickets as one transaction takes, with no bot twice", () => {
    const bots = Array.from({ length: 60 }, (_, index) => bot(index + 1));
    const ranking = bots.toReversed().map(({ id }) => [id]);
    expect(allTickets(classic, bots, ranking)).to.deep.equal(ranking.slice(0, 50).flat());
    const seats = allTickets(war, bots.slice(0, 11), []);
    expect(new Set(seats).size).to.equal(9);
    expect(seats.slice(0, 3)).to.deep.equal(idsOf(warRatingsOf(war).bestSquads(bots.slice(0, 11))[0]!.squad));
  });

  it("compares a War squad of starters too, which meets weaker echoes than the best-rated one", () => {
    const bots = [1, 2, 3, 4, 5, 6].map((id) => bot(id, { generation: id > 3 ? 0 : 3 }));
    const candidates = candidatesOf(war, bots);
    expect(candidates[0]).to.deep.equal(warRatingsOf(war).bestSquads(bots)[0]!.squad);
    expect(candidates.map((squad) => classOf(squad))).to.include(STARTER_CLASS);
    expect(new Set(candidates.map((squad) => String(idsOf(squad)))).size).to.equal(candidates.length);
  });

  it("says what keeps them out", () => {
    const [ready, spare, cooling, entered] = [bot(1), bot(2), bot(3, { readyAt: 190 }), bot(4, { entered: true })];
    const why = (seats: number[], bots: Bot[], size = seats.length) => plain(whyCannotEnter(seats, bots, 100, size));
    expect(why([1], [ready])).to.equal(undefined);
    expect(why([5], [bot(5, { readyAt: 100 })])).to.equal(undefined);
    expect(why([9], [ready])).to.equal("#9 is not yours.");
    expect(why([1, 3, 0], [ready, cooling])).to.equal(`${fullNameOf(cooling)} can fight in 1 min 30 s.`);
    expect(why([4], [ready, entered])).to.equal(`${fullNameOf(entered)} is already in the queue or in a battle.`);
    expect(why([1, 0, 0], [ready, spare, entered])).to.equal("You need 1 more free bot for this league.");
    expect(why([1, 0, 0], [ready, cooling, spare])).to.equal("Enough bots can fight in 1 min 30 s.");
    expect(why([1, 0], [ready, cooling, spare])).to.equal("Pick 1 more bot.");
    const many = Array.from({ length: 51 }, (_, index) => bot(index + 1));
    expect(why(idsOf(many), many, 1)).to.equal("Send at most 50 tickets at a time.");
  });
});

describe("The rivals that the odds assume", () => {
  const me = { league: 0, owner: "0xme", group: 2 };
  const clock = { now: 0, spreadStep: 100 };
  const meet = (queue: QueuedTicket[], patience?: number) => meetingOf(me, queue, clock, patience);

  it("are the foursome that a keeper would make", () => {
    const queue = [1, 2, 3].map((id) => ticket(id, { group: 2 }));
    expect(describeMeeting(meet([...queue, ticket(4)]))).to.equal(
      `Against ${[1, 2, 3].map((id) => fullNameOf(bot(id))).join(", ")}, who are ready to fight.`,
    );
  });

  it("are never tickets that are about to fight each other", () => {
    const queue = [1, 2, 3, 4, 5].map((id) => ticket(id, { group: 2 }));
    expect(describeMeeting(meet(queue))).to.match(/^Against \w+ \w+ #5 and 2 unknown rivals, averaged over/);
  });

  it("are otherwise the nearest within reach, one for each other owner", () => {
    const queue = [
      ticket(1, { owner: "0xme", group: 2 }),
      ticket(2, { group: -2 }),
      ticket(3, { owner: "0xb", group: 3 }),
      ticket(4, { owner: "0xb", group: 2 }),
      ticket(5, { group: 1 }),
      ticket(6, { group: 5 }),
    ];
    expect(meet(queue)).to.deep.equal({ rivals: [queue[3], queue[4], queue[5]], ready: false });
    expect(idsOf(meet(queue, 100).rivals)).to.deep.equal([4, 5]);
    expect(idsOf(meet(queue, 99).rivals)).to.deep.equal([4]);
  });

  it("are told apart from wild bots, and from a sample", () => {
    const echoes = [1, 2, 3].map((id) => ({ ...ticket(id), startedAt: 0 }));
    const told = (size: number, floor: number) => describePool({ size, floor, echoes: echoes.slice(0, size) });
    expect(told(0, 4)).to.match(/no echoes yet/);
    expect(told(3, 4)).to.equal("Averaged over the 3 echoes of its class, and wild bots in 1 empty place.");
    expect(told(3, 3)).to.equal("Averaged over the 3 echoes of its class.");
    expect(told(900, 256)).to.equal("Averaged over a sample of 3 echoes of its class.");
  });
});

describe("A chance", () => {
  it("is shown as certain only when it is exact", () => {
    const shown = (margin: number) => [0, 0.25, 1].map((rate) => describeChance({ rate, margin }));
    expect(shown(0)).to.deep.equal(["0%", "25%", "100%"]);
    expect(shown(0.001)).to.deep.equal(["<1%", "25%", ">99%"]);
  });
});

describe("A waiting ticket", () => {
  const parameters = { ...PUBLIC_PARAMETERS, gracePeriod: 900, patience: 300 };
  const arena = { parameters };
  const says = (mine: QueuedTicket, others: QueuedTicket[], now: number) => {
    const { text, countdown = "" } = newsOfTicket(mine, [...others, mine], now, arena);
    return plain(`${text} ${countdown}`.trim());
  };
  const [live, patient, hasty] = (["live", "patient", "now"] as const).map((mode) => ticket(9, { mode }));
  const rivals = [1, 2, 3, 4].map((id) => ticket(id));

  it("counts down its patience, and then the grace period", () => {
    expect(says(patient!, [], 10)).to.equal("Waiting for 3 more players. Otherwise, echoes in 4 min 50 s.");
    expect(says(patient!, [], 300)).to.match(/^No live rivals came.*you can start it in 15 min\.$/);
    expect(says(patient!, rivals, 300)).to.match(/^Rivals found/);
    expect(says(hasty!, rivals, 0)).to.match(/^Waiting for a keeper to start its battle against echoes/);
    expect(says(live!, [], 5000)).to.equal("Waiting for 3 more players.");
  });

  it("starts with the player's others, and shares no rival with them", () => {
    const mine = [live!, ticket(10, { owner: live!.owner, mode: "patient" }), ticket(11, { owner: live!.owner })];
    const starts = unattendedStarts(mine, [...rivals, ...mine], 5000, arena);
    expect(starts.map(({ tickets }) => idsOf(tickets))).to.deep.equal([[9, 1, 2, 3], [10]]);
  });

  it("counts on no rival who wants echoes now", () => {
    expect(says(live!, [ticket(1, { mode: "now" })], 0)).to.equal("Waiting for 3 more players.");
  });

  it("can be started by its owner after the grace period, though four older tickets would be a keeper's choice", () => {
    const offer = (mine: QueuedTicket, others: QueuedTicket[], now: number) => {
      const { unattended } = newsOfTicket(mine, [...others, mine], now, arena);
      return unattended && idsOf(unattended);
    };
    expect(offer(live!, rivals, 899)).to.equal(undefined);
    expect(offer(live!, rivals, 900)).to.deep.equal([9, 1, 2, 3]);
    expect(offer(patient!, rivals, 900)).to.deep.equal([9, 1, 2, 3]);
    expect(offer(hasty!, rivals, 900)).to.deep.equal([9]);
    const withALateRival = [...rivals.slice(2), ticket(5, { enteredAt: 301 })];
    expect([1199, 1200].map((now) => offer(patient!, withALateRival, now))).to.deep.equal([undefined, [9]]);
    expect(offer(live!, withALateRival, 1200)).to.equal(undefined);
  });
});

describe("The queue's chart", () => {
  it("leaves out a ticket if any of its bots has a result that is not watched", () => {
    const ticket: any = { squad: [{ id: 1 }, { id: 2 }, { id: 3 }] };
    const tells = (battle: any) => wouldTell(ticket, [battle]);
    expect(tells({ result: {}, bots: [3] })).to.equal(true);
    expect(tells({ result: {}, bots: [4] })).to.equal(false);
    expect(tells({ status: "voided", bots: [1] })).to.equal(false);
  });
});
