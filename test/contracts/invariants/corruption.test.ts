import { expect } from "chai";
import { genesOf } from "#rules";
import { alice, arena, CLASSIC, stranger, WAR } from "../support/arena.ts";
import { checkpoint, networkHelpers } from "../support/chain.ts";
import {
  buy,
  enter,
  enterNew,
  forge,
  openBattle,
  openEchoBattle,
  settle,
  settledBattle,
  won,
} from "../support/play.ts";
import { writeBot, writeOwner } from "../support/storage.ts";
import {
  BOTS_CONSERVED,
  BOTS_REST,
  DRAW_STAYS,
  type Invariant,
  INVARIANTS,
  LOCKED_STAYS,
  ONE_STATE,
  OWNERS_COUNTED,
  RECORDS_ADD_UP,
  REWARD_FOR_A_TITLE,
  SOLVENT,
} from "./invariants.ts";
import { observe, setStage, type State } from "./state.ts";
import { CAN_BE_FREED, WHAT_IFS } from "./what-ifs.ts";

/** The bots of the scene, by the order in which it creates them. */
const [REWARD, FIGHTING, WAITING_WING, IDLE, ECHO, ECHO_REWARD, MELTED, BROUGHT, STRANGERS] = [
  5, 6, 11, 13, 14, 15, 16, 20, 21,
];

const CORRUPTIONS: [Invariant, string, (state: State) => Promise<unknown>][] = [
  [SOLVENT, "a missing wei", ({ balance }) => networkHelpers.setBalance(arena.target as string, balance - 1n)],
  [RECORDS_ADD_UP, "a win from nowhere", () => writeBot(IDLE, { wins: 1 })],
  [RECORDS_ADD_UP, "a loss from nowhere", () => writeBot(IDLE, { losses: 1 })],
  [BOTS_REST, "heat from nowhere", () => writeBot(IDLE, { rung: 1 })],
  [BOTS_CONSERVED, "a second reward", ({ bots }) => writeBot(IDLE, { genes: genesOf(bots[REWARD - 1]) })],
  [BOTS_CONSERVED, "a melted bot that lives on", () => writeOwner(MELTED, IDLE)],
  [BOTS_CONSERVED, "a bot that improves on its way over", () => writeBot(BROUGHT, { generation: 1 })],
  [REWARD_FOR_A_TITLE, "a reward in the wrong hands", () => writeOwner(REWARD, STRANGERS)],
  [REWARD_FOR_A_TITLE, "a reward that the seed did not roll", () => writeBot(ECHO_REWARD, { generation: 9 })],
  [DRAW_STAYS, "an echo that changes", () => writeBot(ECHO, { genes: 3 })],
  [ONE_STATE, "a waiting bot that counts as idle", () => writeBot(WAITING_WING, { entered: 0 })],
  [
    ONE_STATE,
    "a reward in the queue while its battle can be disputed",
    () => writeBot(ECHO_REWARD, { finalAt: 0 }).then(() => enter(alice, [ECHO_REWARD])),
  ],
  [LOCKED_STAYS, "a waiting wing that moves", () => writeOwner(WAITING_WING, STRANGERS)],
  [LOCKED_STAYS, "a fighter that moves", () => writeOwner(FIGHTING, STRANGERS)],
  [LOCKED_STAYS, "a reward that moves in its window", () => writeOwner(REWARD, STRANGERS)],
  [OWNERS_COUNTED, "a bot that moves with no event", () => writeOwner(IDLE, STRANGERS)],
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
    await setStage();
    await settledBattle();
    await openBattle();
    await enterNew(alice, WAR);
    await buy(alice);
    await settle([await openEchoBattle(CLASSIC, won)]);
    await forge(alice, await buy(alice, 3));
    await arena.connect(alice).bringOver([1]);
    await buy(stranger);
    [sound, restore] = [await observe(), await checkpoint()];
  });

  beforeEach(() => restore());

  it("hold in a sound arena", async () => {
    for (const invariant of [...INVARIANTS, ...WHAT_IFS]) await invariant.check(sound, sound);
  });

  for (const [invariant, fault, corrupt] of CORRUPTIONS) {
    it(`notice ${fault}: ${invariant.name}`, async () => {
      await corrupt(sound);
      const state = await observe(sound);
      await expect((async () => invariant.check(state, sound))()).to.be.rejectedWith(/expected|BotLocked/i);
    });
  }
});
