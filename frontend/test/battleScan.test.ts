import { expect } from "chai";
import { type BattleScan, continueScan, EMPTY_SCAN, ticketIn } from "../src/results/battleScan.ts";

const MY_BOT = 7;

/** Battle n starts at 10 × n, after `epoch`, and its window closes 35 later. */
function arena(battleCount: number, mine: number[], epoch = 0) {
  const asked: number[] = [];
  const bots = [{ id: MY_BOT, entered: false, lockedUntil: mine.length > 0 ? epoch + 10 * Math.max(...mine) + 35 : 0 }];
  const battleOf = (id: number) => ({
    id,
    startedAt: epoch + 10 * id,
    tickets: [1, 2, mine.includes(id) ? MY_BOT : 3, 4] as const,
    status: "settled" as const,
    result: { verdict: 0, reward: 0, settledAt: 0, finalAt: epoch + 10 * id + 35 },
  });
  const read = (ids: number[]) => {
    asked.push(...ids);
    return Promise.resolve(ids.filter((id) => id >= 1 && id <= battleCount).map(battleOf));
  };
  return { bots, battleCount, time: epoch + 10 * battleCount, read, asked };
}

const idsOf = ({ mine }: BattleScan) => mine.map(({ id }) => id);

describe("continueScan", () => {
  it("looks a hundred battles back on a first visit", async () => {
    expect(idsOf(await continueScan(EMPTY_SCAN, arena(500, [400, 401, 500])))).to.deep.equal([500, 401]);
  });

  for (const leftAt of [0, 20]) {
    it(`finds a battle from long ago for a player who left at battle ${leftAt}, and reads little`, async () => {
      const before = await continueScan(EMPTY_SCAN, arena(leftAt, []));
      const later = arena(100_000, [23]);
      const after = await continueScan(before, later);
      expect(idsOf(after)).to.deep.equal([23]);
      expect(after.last!.id).to.equal(100_000);
      expect(later.asked.length).to.be.below(110);
    });
  }

  it("reads to the end while a bot is entered", async () => {
    const before = await continueScan(EMPTY_SCAN, arena(5, [2]));
    const bots = [{ id: MY_BOT, entered: true, lockedUntil: 55 }];
    expect(idsOf(await continueScan(before, { ...arena(350, [2, 349]), bots }))).to.deep.equal([349, 2]);
  });

  it("credits a player with a battle only if the bot was theirs before it, or is still locked by it", async () => {
    const fought = (scan: BattleScan) => scan.mine.filter((battle) => ticketIn(scan, battle)).map(({ id }) => id);
    const later = arena(30, [10, 29]);
    const holding = await continueScan(EMPTY_SCAN, arena(5, []));
    const emptyHanded = await continueScan(holding, { ...arena(5, []), bots: [] });
    expect(fought(await continueScan(holding, later))).to.deep.equal([29, 10]);
    expect(fought(await continueScan(emptyHanded, later))).to.deep.equal([29]);
    expect(fought(await continueScan(EMPTY_SCAN, later))).to.deep.equal([29]);
  });

  it("passes over a battle in which only the bot's echo fought", async () => {
    const search = arena(3, [2]);
    const read = async (ids: number[]) => (await search.read(ids)).map((battle) => ({ ...battle, echo: {} as any }));
    expect(idsOf(await continueScan(EMPTY_SCAN, { ...search, read }))).to.deep.equal([]);
  });

  it("changes nothing when the garage was read at an older block", async () => {
    const scan = await continueScan(EMPTY_SCAN, arena(9, [9]));
    expect(await continueScan(scan, { ...arena(9, [9]), battleCount: 8 })).to.deep.equal(scan);
  });

  it("starts over on a restarted chain, however many battles that has", async () => {
    const old = await continueScan(EMPTY_SCAN, arena(9, [8]));
    for (const battleCount of [3, 9, 12]) {
      expect(idsOf(await continueScan(old, arena(battleCount, [2], 5000)))).to.deep.equal([2]);
    }
  });
});
