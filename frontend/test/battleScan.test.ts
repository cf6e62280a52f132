import { expect } from "chai";
import { type BattleScan, continueScan, EMPTY_SCAN } from "../src/results/battleScan.ts";

const MY_BOT = 7;

/** Battle n starts at 10 × n, after `epoch`. */
function arena(battleCount: number, mine: number[], epoch = 0) {
  const asked: number[] = [];
  const bots = [{ id: MY_BOT, entered: false, lockedUntil: mine.length > 0 ? epoch + 10 * Math.max(...mine) + 35 : 0 }];
  const battleOf = (id: number) => ({
    id,
    startedAt: epoch + 10 * id,
    tickets: [1, 2, mine.includes(id) ? MY_BOT : 3, 4] as const,
  });
  const read = (ids: number[]) => {
    asked.push(...ids);
    return Promise.resolve(ids.filter((id) => id >= 1 && id <= battleCount).map(battleOf));
  };
  return { bots, battleCount, read, asked };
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
