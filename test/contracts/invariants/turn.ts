import type { Battle } from "#client";
import type { SeededRolls } from "#rules";
import { OWNERS, type State } from "./state.ts";

/** The seeded choices of one action, mostly sensible and sometimes not. */
export class Turn {
  readonly state: State;
  readonly #rolls: SeededRolls;

  constructor(state: State, rolls: SeededRolls) {
    this.state = state;
    this.#rolls = rolls;
  }

  between(low: number, high: number) {
    return this.#rolls.int("choice", low, high);
  }

  oneIn(count: number) {
    return this.between(1, count) === 1;
  }

  pick<Item>(items: readonly Item[]) {
    return items[this.between(0, items.length - 1)];
  }

  /** Mostly one of the ids that make sense, and else any, which may not even exist. */
  id(sensible: readonly { id: number }[], count: number) {
    return sensible.length === 0 || this.oneIn(6) ? this.between(1, count + 1) : this.pick(sensible).id;
  }

  battleId(sensible: readonly Battle[]) {
    return this.id(sensible, this.state.battleCount);
  }

  league() {
    const { leagues } = this.state;
    return this.pick(this.oneIn(10) ? leagues : leagues.filter(({ open }) => open)).id;
  }

  ownerOf(id: number) {
    const owner = OWNERS.find(({ address }) => address === this.state.bots[id - 1]?.owner);
    return owner && !this.oneIn(8) ? owner : this.pick(OWNERS);
  }
}
