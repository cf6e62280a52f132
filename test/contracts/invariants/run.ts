import { contractErrorOf } from "#client";
import { SeededRolls } from "#rules";
import { ACTIONS, TIMELY } from "./actions.ts";
import { INVARIANTS } from "./invariants.ts";
import { observe, type State } from "./state.ts";
import { Turn } from "./turn.ts";
import { WHAT_IFS } from "./what-ifs.ts";

export const NAMED_ERRORS_ONLY = "an action succeeds when it must, and fails only with a named error";

const STEPS = 120;
const STEPS_BETWEEN_WHAT_IFS = 20;
const WEIGHTED_NAMES = Object.entries(ACTIONS).flatMap(([name, [weight]]) => Array<string>(weight).fill(name));

export interface Run {
  readonly end: State;
  /** The actions that took effect at least once. */
  readonly done: ReadonlySet<string>;
  /** The first breach of each rule, by the rule's name. */
  readonly breaches: ReadonlyMap<string, Error>;
}

function isNamedError(error: unknown) {
  return !["Panic", "Error", undefined].includes(contractErrorOf(error)?.errorName);
}

/** Plays random actions. It goes on after a breach, so that each rule is judged by itself, unless it judges only `until`. */
export async function playRun(seed: number, until = ""): Promise<Run> {
  const rolls = new SeededRolls(seed);
  const [history, done, breaches] = [[] as string[], new Set<string>(), new Map<string, Error>()];
  const note = (rule: string, cause: unknown) => {
    const message = `Broken: ${rule}. Replay with SEED=${seed} RUNS=1. The actions were: ${history.join(", ")}.`;
    if (!breaches.has(rule)) breaches.set(rule, new Error(message, { cause }));
  };

  let state = await observe();
  for (let step = 1; step <= STEPS && !breaches.has(until); step++) {
    const turn = new Turn(state, rolls);
    const anyTime = turn.oneIn(6);
    const name = turn.pick(WEIGHTED_NAMES.filter((each) => anyTime || (TIMELY[each]?.(turn.state) ?? true)));
    history.push(name);
    try {
      await ACTIONS[name][1](turn);
      done.add(name);
    } catch (error) {
      if (!isNamedError(error)) note(NAMED_ERRORS_ONLY, error);
    }

    state = await observe(state);
    const due = step % STEPS_BETWEEN_WHAT_IFS === 0 ? [...INVARIANTS, ...WHAT_IFS] : INVARIANTS;
    for (const invariant of due.filter(({ name }) => !until || name === until)) {
      try {
        await invariant.check(state, turn.state);
      } catch (error) {
        note(invariant.name, error);
      }
    }
  }
  return { end: state, done, breaches };
}
