import { expect } from "chai";
import { GAUNTLET_TACTICS_COUNT, LAST_BOT_ID, MAX_HEAT, starterTraits } from "#rules";
import { botOf, unpackBot3 } from "../../packages/client/src/versions/words.ts";
import { alice, arena, DAY, deployment, freshArena, GAUNTLET, Mode, openLeague, TERMS } from "./support/arena.ts";
import { now, wait, waitUntil } from "./support/chain.ts";
import { buy, enter, KINDS } from "./support/play.ts";
import { writeBot, writeCounter } from "./support/storage.ts";

async function wordOf(id: number) {
  return unpackBot3(await arena.botOf(id));
}

describe("The client's reading of a bot's word", () => {
  beforeEach(freshArena);

  it("finds each field where the contract wrote it, with large values in each", async () => {
    await writeCounter("leagueCount", 254);
    await openLeague(deployment.referees["war/2"]);
    await writeCounter("botCount", LAST_BOT_ID - 3);
    const bornAt = 2 ** 35 + 1;
    await waitUntil(bornAt);
    const squad = await buy(alice, 3);
    const past = { wins: 2 ** 19 + 2, losses: 2 ** 17 + 3, finalAt: bornAt + 4, rung: MAX_HEAT + 1 };
    await writeBot(squad[0], past);
    await wait(7 * DAY + 6 * 3600);
    await enter(alice, squad, 254);

    expect(await wordOf(squad[0])).to.deep.equal({
      ...{ ...starterTraits(squad[0]), bornAt, ...past },
      ...{ entered: true, role: Mode.Live, enteredAt: now(), heat: MAX_HEAT - 2, link: squad[1] },
      ...{ league: 0, tactics: 0, battle: 0 },
    });
    expect(await wordOf(squad[2])).to.include({ league: 254, link: 0 });
  });

  it("finds the tactics", async () => {
    await enter(alice, await buy(alice), GAUNTLET, GAUNTLET_TACTICS_COUNT - 1);
    expect(await wordOf(1)).to.include({ league: GAUNTLET, tactics: GAUNTLET_TACTICS_COUNT - 1, enteredAt: now() });
  });

  for (const { kind, open } of KINDS) {
    it(`finds a center's battle, ${kind}`, async () => {
      await writeCounter("battleCount", 2 ** 29);
      expect(await wordOf((await open()).tickets[0])).to.include({ battle: 2 ** 29 + 1 });
    });
  }

  it("gives the moment until which the contract refuses an entry, on every step of the ladder", async () => {
    const [id] = await buy(alice);
    for (let rung = 0; rung <= MAX_HEAT + 1; rung++) {
      await writeBot(id, { rung, finalAt: now() + TERMS.disputeWindow });
      await expect(enter(alice, [id]))
        .to.be.revertedWithCustomError(arena, "BotCoolingDown")
        .withArgs(id, botOf(await arena.botOf(id), TERMS).readyAt);
    }
  });
});
