import * as rules from "#rules";
import { STARTER } from "./every-league.ts";
import { type Finding, findingOf, maxBy, Rate } from "./finding.ts";
import { NOW, type Population } from "./population.ts";

/** How well a ticket does against one echo of the pool, from 0 to 1. */
type Reading = (population: Population, ticket: rules.Echo, echo: rules.Echo, pool: readonly rules.Echo[]) => number;

function winsTitle(population: Population, setup: rules.EchoSetup, echoAt: (place: number) => rules.Echo): boolean {
  return (
    population.play(rules.drawBattle(population.league, setup, () => population.rolls, echoAt).inputs).champion === 0
  );
}

/** Two ways to find the best reply. The first is exact, but sees one bout; the second samples whole battles. */
const READINGS: Readonly<Record<string, Reading>> = {
  "by bouts": (population, ticket, echo) => {
    const battle = { startedAt: NOW, entrants: [ticket, echo, echo, echo] } as const;
    const luck = rules.simulatedLuck(population.rolls);
    const { scores } = population.league.fight({ battle, index: 0, sides: [ticket, echo], carried: undefined, luck });
    return (Math.sign(scores[0] - scores[1]) + 1) / 2;
  },
  "by titles": (population, ticket, echo, pool) => {
    const rivals = [echo, population.rolls.oneOf(pool), population.rolls.oneOf(pool)];
    return Number(winsTitle(population, { ticket, poolSize: 1, poolFloor: 1 }, () => rivals.pop() ?? echo));
  },
};

/** A starter under this id. A reader's have one that no echo has, so that none turns wild for sharing a bot. */
function numbered({ squad: [bot], tactics }: rules.Entrant, id: number): rules.Echo {
  return { squad: [{ ...bot, id }], tactics, startedAt: NOW };
}

/** An owner of starters who follows a pool as it grows, and knows which of them answers it best. */
class Reader {
  readonly pool: rules.Echo[] = [];
  readonly #population: Population;
  readonly #reading: Reading;
  readonly #starters: { readonly ticket: rules.Echo; score: number }[];

  constructor(population: Population, reading: Reading, starters: number) {
    this.#population = population;
    this.#reading = reading;
    const ticket = (): rules.Echo => numbered(population.entrant(STARTER), rules.LAST_BOT_ID);
    this.#starters = Array.from({ length: starters }, () => ({ ticket: ticket(), score: 0 }));
  }

  get bestReply(): rules.Echo {
    return maxBy(this.#starters, ({ score }) => score).ticket;
  }

  addEcho(entrant: rules.Entrant): void {
    const echo = numbered(entrant, this.pool.length + 1);
    this.pool.push(echo);
    for (const starter of this.#starters)
      starter.score += this.#reading(this.#population, starter.ticket, echo, this.pool);
  }

  /** Enters the best reply, and says whether it is champion. */
  fight(): boolean {
    const setup = { ticket: this.bestReply, poolSize: this.pool.length, poolFloor: rules.POOL_FLOOR };
    return winsTitle(this.#population, setup, (place) => rules.lookup(this.pool, place, "place"));
  }
}

const POOL_SIZES = [16, rules.POOL_FLOOR];
const BATTLES_A_POOL = 200;

/** A full pool at the floor is the easiest to read: a smaller one is mostly wild, and a larger one evens out. */
export function poolReader(population: Population, runs: number): Finding[] {
  const figures = Object.entries(READINGS).flatMap(([name, reading]) =>
    POOL_SIZES.map((size) => {
      const titles = new Rate();
      for (let run = 0; run < runs; run += BATTLES_A_POOL) {
        const reader = new Reader(population, reading, 30);
        while (reader.pool.length < size) reader.addEcho(population.entrant(STARTER));
        for (let battle = 0; battle < BATTLES_A_POOL; battle++) titles.add(reader.fight());
      }
      return { name: `${name}, pool of ${size}`, value: titles.value };
    }),
  );
  return [
    findingOf("An owner of 30 starters who reads the pool wins at most 35% of titles", figures, (rate) => rate <= 0.35),
  ];
}

const FARMED_BATTLES = 4000;

/** The farmer is the pool's only traffic, and enters a fresh copy each time, so that its echoes never turn wild. */
export function farmer(population: Population, runs: number): Finding[] {
  const battles = Math.min(runs, FARMED_BATTLES);
  const figures = Object.entries(READINGS).map(([name, reading]) => {
    const [reader, titles] = [new Reader(population, reading, 300), new Rate()];
    for (let battle = 0; battle < battles; battle++) {
      titles.add(reader.fight());
      reader.addEcho(reader.bestReply);
    }
    return { name, value: titles.value };
  });
  const target = `A farmer with 300 starters, alone in the pool, wins at most 40% of ${battles.toLocaleString("en")} titles`;
  return [findingOf(target, figures, (rate) => rate <= 0.4)];
}
