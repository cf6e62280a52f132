import { expect } from "chai";
import { genesOf } from "#rules";
import { alice, arena, freshArena, stranger, WAR } from "../support/arena.ts";
import { checkpoint, networkHelpers } from "../support/chain.ts";
import { buy, enter, enterNew, openBattle, settledBattle } from "../support/play.ts";
import { writeBot, writeOwner } from "../support/storage.ts";
import {
  CAN_BE_FREED,
  type Invariant,
  INVARIANTS,
  LOCKED_STAYS,
  ONE_REWARD,
  ONE_STATE,
  SOLVENT,
  WINS_EQUAL_LOSSES,
} from "./invariants.ts";
import { observe, type State } from "./state.ts";

/** The bots of the scene, by the order in which it creates them. */
const [COOLING, REWARD, FIGHTING, WAITING_WING, IDLE] = [1, 5, 6, 11, 13];

const CORRUPTIONS: [Invariant, string, (state: State) => Promise<unknown>][] = [
  [SOLVENT, "a missing wei", ({ balance }) => networkHelpers.setBalance(arena.target as string, balance - 1n)],
  [WINS_EQUAL_LOSSES, "a win from nowhere", () => writeBot(IDLE, { wins: 1 })],
  [WINS_EQUAL_LOSSES, "a loss from nowhere", () => writeBot(IDLE, { losses: 1 })],
  [ONE_REWARD, "a second reward", ({ bots }) => writeBot(IDLE, { genes: genesOf(bots[REWARD - 1]) })],
  [ONE_REWARD, "a reward in the wrong hands", () => writeOwner(REWARD, stranger.address)],
  [ONE_STATE, "a waiting bot that counts as idle", () => writeBot(WAITING_WING, { entered: 0 })],
  [
    ONE_STATE,
    "a bot in the queue while its result can be disputed",
    () => writeBot(COOLING, { finalAt: 0 }).then(() => enter(alice, [COOLING])),
  ],
  [LOCKED_STAYS, "a waiting wing that moves", () => writeOwner(WAITING_WING, stranger.address)],
  [LOCKED_STAYS, "a fighter that moves", () => writeOwner(FIGHTING, stranger.address)],
  [LOCKED_STAYS, "a reward that moves in its window", () => writeOwner(REWARD, stranger.address)],
  [CAN_BE_FREED, "a bot that is locked by nothing", () => writeBot(IDLE, { entered: 1 })],
  [
    CAN_BE_FREED,
    "a wei that nobody can claim",
    ({ balance }) => networkHelpers.setBalance(arena.target as string, balance + 1n),
  ],
];

describe("The invariants", () => {
  let sound: State;
  let restore: () => Promise<void>;

  before(async () => {
    await freshArena();
    await settledBattle();
    await openBattle();
    await enterNew(alice, WAR);
    await buy(alice);
    [sound, restore] = [await observe(), await checkpoint()];
  });

  beforeEach(() => restore());

  it("hold in a sound arena", async () => {
    for (const invariant of INVARIANTS) await invariant.check(sound, sound);
  });

  for (const [invariant, fault, corrupt] of CORRUPTIONS) {
    it(`notice ${fault}: ${invariant.name}`, async () => {
      await corrupt(sound);
      const state = await observe();
      await expect((async () => invariant.check(state, sound))()).to.be.rejectedWith(/expected|BotLocked/);
    });
  }
});
