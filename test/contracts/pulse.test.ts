import { expect } from "chai";
import { VOID_AFTER_SECONDS } from "#client";
import {
  alice,
  arena,
  bob,
  CLASSIC,
  deployment,
  freshArena,
  keeper,
  lens,
  Mode,
  rival,
  stranger,
  TERMS,
  WAR,
} from "./support/arena.ts";
import { checkpoint, now, wait } from "./support/chain.ts";
import {
  buy,
  enterAs,
  enterFour,
  enterNew,
  type Foreseen,
  type Foursome,
  lost,
  openBattle,
  openEchoBattle,
  sendStart,
  settle,
  WRONG_FINAL,
} from "./support/play.ts";

describe("The pulse", () => {
  const pulseOf = async (withQueue: boolean) => (await lens.pulse(keeper, withQueue)).digest;
  let scene: { live: Foreseen; echo: Foreseen; lie: Foreseen; waiting: Foursome; eager: number; idle: number };
  let restore: () => Promise<void>;

  before(async () => {
    await freshArena();
    const [live, echo, waiting] = [await openBattle(), await openEchoBattle(CLASSIC, lost), await enterFour()];
    const [[eager], [idle]] = [await enterNew(alice, CLASSIC, Mode.Now), await buy(alice)];
    await wait(VOID_AFTER_SECONDS);
    const lie = await openBattle();
    await settle([lie], WRONG_FINAL);
    await arena.addLeague(deployment.referees["classic/1"]);
    [scene, restore] = [{ live, echo, lie, waiting, eager, idle }, await checkpoint()];
  });

  beforeEach(() => restore());

  const leave = () => arena.connect(alice).leaveQueue(scene.eager, alice);
  const enter = () => enterAs(Mode.Now, alice, [scene.idle]);
  const ALWAYS = [true, true];
  const WITH_QUEUE = [false, true];
  const NEVER = [false, false];
  const changes: Record<string, [moves: boolean[], act: () => Promise<unknown>]> = {
    "a live start": [ALWAYS, () => sendStart([scene.waiting], rival)],
    "an echo start": [ALWAYS, () => sendStart([[scene.eager]], rival)],
    "a result with no reward": [ALWAYS, () => settle([scene.echo], 0, rival)],
    "a resolve": [ALWAYS, () => arena.resolve(scene.live.id, scene.live.round.signature)],
    "a live battle's void": [ALWAYS, () => arena.voidBattle(scene.live.id)],
    "an echo battle's void": [ALWAYS, () => arena.voidBattle(scene.echo.id)],
    "a pause": [ALWAYS, () => arena.pause()],
    "a closed league": [ALWAYS, () => arena.closeLeague(WAR)],
    "the end of a league's notice": [ALWAYS, () => wait(TERMS.priceNotice)],
    "the account's removal": [ALWAYS, () => arena.removeKeeper(keeper)],
    "its bond": [ALWAYS, () => arena.postBond(keeper, { value: 1 })],
    "its balance": [ALWAYS, () => stranger.sendTransaction({ to: keeper, value: 1 })],
    "an entry": [WITH_QUEUE, enter],
    "Fight now": [WITH_QUEUE, () => arena.connect(alice).fightNow(scene.waiting[0])],
    leaving: [WITH_QUEUE, leave],
    "one ticket that leaves and another that enters": [WITH_QUEUE, () => leave().then(enter)],
    "a pause that is over again": [WITH_QUEUE, () => arena.pause().then(() => arena.unpause())],
    "a dispute, which can change a waiting ticket's group": [WITH_QUEUE, () => arena.dispute(scene.lie.id)],
    "a purchase": [NEVER, () => buy(bob)],
    time: [NEVER, () => wait(1000)],
  };
  for (const [what, [moves, act]] of Object.entries(changes)) {
    it(`${moves[1] ? "changes" : "does not change"} with ${what}${moves === WITH_QUEUE ? ", if it covers the queue" : ""}`, async () => {
      const before = [await pulseOf(false), await pulseOf(true)];
      await act();
      expect([(await pulseOf(false)) !== before[0], (await pulseOf(true)) !== before[1]]).to.deep.equal(moves);
      expect((await lens.pulse(keeper, false)).time).to.equal(now());
    });
  }
});
