import { expect } from "chai";
import * as fc from "fast-check";
import { foursomeWith, matchTickets, type QueueClock, spreadOf, type Ticket, type Wait, waitOf } from "#rules";

const STEP = 10;

function fit(tickets: Ticket[], clock: QueueClock) {
  const spreads = tickets.map((ticket) => spreadOf(ticket, clock));
  return (
    new Set(tickets.map(({ league }) => league)).size === 1 &&
    new Set(tickets.map(({ owner }) => owner)).size === tickets.length &&
    Math.max(...spreads.map(({ low }) => low)) <= Math.min(...spreads.map(({ high }) => high))
  );
}

/** Tries every way to fill the foursome from the rest, in order. */
function firstFoursome(members: Ticket[], rest: Ticket[], clock: QueueClock): Ticket[] | undefined {
  if (members.length === 4) return members;
  for (const [index, next] of rest.entries()) {
    const found = fit([...members, next], clock) && firstFoursome([...members, next], rest.slice(index + 1), clock);
    if (found) return found;
  }
}

function bruteMatch(tickets: Ticket[], clock: QueueClock): Ticket[][] {
  const queue = tickets.toSorted((a, b) => a.enteredAt - b.enteredAt || a.id - b.id);
  const first = firstFoursome([], queue, clock);
  const rest = queue.filter((ticket) => !first?.includes(ticket));
  return first ? [first, ...bruteMatch(rest, clock)] : [];
}

function bruteWait(ticket: Ticket, queue: Ticket[], clock: QueueClock): Wait {
  const owners = new Set(queue.filter(({ league }) => league === ticket.league).map(({ owner }) => owner));
  if (owners.size < 4) return { for: "owners", missing: 4 - owners.size };
  let now = clock.now;
  while (!firstFoursome([ticket], queue, { ...clock, now })) now++;
  return now === clock.now ? { for: "keeper" } : { for: "spreads", until: now };
}

/** Queues from crowded to sparse. A few tickets are newer than the clock, as a lagging node would show them. */
function queues(maxLength: number) {
  const upTo = (max: number) => fc.noBias(fc.nat(max));
  const shapes = fc.record({ leagues: upTo(1), owners: upTo(7), groups: upTo(24), now: upTo(6 * STEP) });
  return shapes.chain(({ leagues, owners, groups, now }) => {
    const ticket = fc.record({
      id: upTo(999),
      league: upTo(leagues),
      owner: upTo(owners + 2).map(String),
      group: upTo(groups).map((group) => group - 2),
      enteredAt: upTo(now + 2),
    });
    const tickets = fc.uniqueArray(ticket, { minLength: 1, maxLength, size: "max", selector: ({ id }) => id });
    return fc.record({ tickets, clock: fc.constant({ now, spreadStep: STEP }) });
  });
}

describe("The matchmaker", () => {
  it("finds the same foursomes, in the same order, as trying them all", async () => {
    let battles = 0;
    const property = fc.property(queues(45), ({ tickets, clock }) => {
      const expected = bruteMatch(tickets, clock);
      battles += expected.length;
      expect(matchTickets(tickets, clock)).to.deep.equal(expected);
    });
    await fc.assert(property, { seed: 1, numRuns: 2000 });
    expect(battles).to.be.above(2000);
  });

  it("does so with ids, times and groups at the limits of their types", async () => {
    const property = fc.property(queues(30), fc.nat(2 ** 29), fc.nat(2 ** 14), (small, slower, wider) => {
      const tickets = small.tickets.map((ticket) => ({
        ...ticket,
        id: ticket.id * 4_299_266,
        group: ticket.group + (ticket.group > 4 ? wider * (ticket.group >> 2) : 0),
        enteredAt: ticket.enteredAt * (slower + 1),
      }));
      const clock = { now: small.clock.now * (slower + 1), spreadStep: STEP * (slower + 1) };
      expect(matchTickets(tickets, clock)).to.deep.equal(bruteMatch(tickets, clock));
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it("serves younger tickets past an old one that fits nobody", () => {
    const tickets = [9, 0, 0, 0, 0].map((group, id) => ({ id, league: 0, owner: `${id}`, group, enteredAt: id }));
    expect(matchTickets(tickets, { now: 5, spreadStep: STEP })).to.deep.equal([tickets.slice(1)]);
  });

  it("finds the one battle in a long queue that three owners almost fill", () => {
    const ticket = (id: number, owner: string) => ({ id, league: 0, owner, group: 0, enteredAt: id });
    const tickets = [...Array.from({ length: 20_000 }, (_, id) => ticket(id, `${id % 3}`)), ticket(20_000, "late")];
    const battles = matchTickets(tickets, { now: 20_000, spreadStep: STEP });
    expect(battles.map((foursome) => foursome.map(({ id }) => id))).to.deep.equal([[0, 1, 2, 20_000]]);
  });

  it("finds nothing in an empty queue", () => {
    expect(matchTickets([], { now: 0, spreadStep: STEP })).to.deep.equal([]);
  });
});

describe("A ticket's wait", () => {
  it("is what letting the clock run would show", async () => {
    const reasons = new Set<string>();
    const property = fc.property(queues(12), ({ tickets, clock }) => {
      const expected = bruteWait(tickets[0], tickets, clock);
      reasons.add(expected.for);
      expect(waitOf(tickets[0], tickets, clock)).to.deep.equal(expected);
    });
    await fc.assert(property, { seed: 1, numRuns: 1000 });
    expect([...reasons]).to.have.members(["owners", "spreads", "keeper"]);
  });
});

describe("A foursome with a given ticket", () => {
  it("is valid, and found whenever there is one, also where a keeper would serve others", async () => {
    let passedOver = 0;
    const property = fc.property(queues(12), ({ tickets, clock }) => {
      const [ticket] = tickets;
      const found = foursomeWith(ticket, tickets, clock);
      expect(found !== undefined).to.equal(firstFoursome([ticket], tickets, clock) !== undefined);
      if (!found) return;
      expect(found).to.include(ticket).and.have.length(4);
      expect(fit([...found], clock)).to.equal(true);
      if (!matchTickets(tickets, clock).flat().includes(ticket)) passedOver++;
    });
    await fc.assert(property, { seed: 1, numRuns: 1000 });
    expect(passedOver).to.be.above(10);
  });
});
