import * as fc from "fast-check";
import * as rules from "#rules";

const DAY = 86_400;

export function fromEnvironment(name: string, fallback: number): number {
  const text = process.env[name] ?? String(fallback);
  if (!/^\d{1,9}$/.test(text)) throw new Error(`${name} must be a whole number of up to 9 digits, not "${text}".`);
  return Number(text);
}

export const BATTLES = fromEnvironment("BATTLES", 2000);
export const SEED = fromEnvironment("SEED", 1);

/** Holds the twins against each other on random cases. A failure prints the case and the command that replays it. */
export async function agreeOn<Case>(
  test: Mocha.Context,
  count: number,
  cases: fc.Arbitrary<Case>,
  compare: (value: Case) => Promise<void>,
) {
  test.timeout(0);
  const path = process.env.CASE;
  const report = (run: fc.RunDetails<[Case]>) => {
    if (!run.failed) return;
    const command = `npm test -- contracts --grep "${test.test!.title}"`;
    throw new Error(
      `TypeScript and Solidity disagree on ${JSON.stringify(run.counterexample?.[0])}\n` +
        `Replay it with: SEED=${SEED} CASE=${run.counterexamplePath} ${command}`,
      { cause: run.errorInstance },
    );
  };
  await fc.assert(fc.asyncProperty(cases, compare), {
    seed: SEED,
    numRuns: path ? 1 : Math.max(1, Math.ceil(count)),
    path,
    endOnFailure: true,
    noDefaultPlugins: true,
    plugins: [() => ({ onAllRunsComplete: report })],
  });
}

/** Every value equally likely. Left alone, fast-check favours the ends of a range. */
export const upTo = (max: number) => fc.noBias(fc.integer({ min: 0, max }));

export const seeds = upTo(2 ** 31 - 1).map((number) => rules.hashWords(number));

/** Any generation with any modules, also more unique ones than a reward can have. */
export const traits: fc.Arbitrary<rules.Traits> = fc.record({
  generation: upTo(rules.POWER_BY_GENERATION.length - 1),
  modules: fc.tuple(
    ...rules.SLOTS.map((_, slot) => fc.constantFrom(...rules.MODULES.filter((m) => m.slot === slot).map((m) => m.id))),
  ),
});

/** One battle in eight is between copies of one bot, which is where bouts end level. */
export function battlesOf(league: rules.League): fc.Arbitrary<rules.BattleInputs> {
  const bots = 4 * league.squadSize;
  const exactly = (length: number) => ({ minLength: length, maxLength: length });
  const fighter = fc.record({ traits, heat: upTo(rules.MAX_HEAT), extraAge: fc.nat(4 * DAY) });
  const tactics = fc.oneof(upTo(league.tacticsCount - 1), fc.nat(league.tacticsCount - 1));
  return fc
    .record({
      startedAt: fc.integer({ min: 400 * DAY, max: 2 ** 36 - 1 }),
      days: fc.oneof(upTo(30), upTo(260)),
      ids: fc.uniqueArray(fc.integer({ min: 1, max: 2 ** 32 - 1 }), exactly(bots)),
      fighters: fc.array(fighter, exactly(bots)),
      tactics: fc.array(tactics, exactly(4)),
      copies: upTo(7).map((draw) => draw === 0),
    })
    .map(({ startedAt, days, ids, fighters, tactics, copies }) => {
      const all = ids.map((id, at) => {
        const { traits, heat, extraAge } = fighters[copies ? 0 : at];
        return { id, ...traits, heat, bornAt: startedAt - days * DAY - extraAge };
      });
      const entrant = (index: number): rules.Entrant => {
        const [center, ...wings] = all.slice(index * league.squadSize, (index + 1) * league.squadSize);
        return { squad: [center, ...wings], tactics: tactics[index] };
      };
      return { startedAt, entrants: [entrant(0), entrant(1), entrant(2), entrant(3)] };
    });
}

/** An entrant as the contracts take and give it. */
export function entrantView({ squad, tactics }: rules.Entrant) {
  return {
    squad: squad.map((bot) => ({ id: bot.id, genes: rules.genesOf(bot), bornAt: bot.bornAt, heat: bot.heat })),
    tactics,
  };
}

/** A battle as a Referee takes it. */
export function refereeInputs(seed: rules.Hex, { startedAt, entrants }: rules.BattleInputs) {
  return { seed, startedAt, entrants: entrants.map(entrantView) };
}
