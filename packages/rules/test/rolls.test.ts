import { expect } from "chai";
import { encodeAbiParameters, keccak256, parseAbiParameters } from "viem";
import * as rules from "#rules";

describe("Rolls", () => {
  it("are Mulberry32", () => {
    const rolls = new rules.SeededRolls(0);
    expect([rolls.next(), rolls.next(), rolls.next()]).to.deep.equal([1144304738, 1416247, 958946056]);
  });

  it("are uniform, ends included", () => {
    const rolls = new rules.SeededRolls(1);
    const counts = Object.groupBy(
      Array.from({ length: 50_000 }, () => rolls.int("test", -2, 2)),
      (value) => value,
    );
    expect(Object.keys(counts).map(Number)).to.have.members([-2, -1, 0, 1, 2]);
    for (const values of Object.values(counts)) expect(values!.length).to.be.closeTo(10_000, 300);
  });

  it("come from a different stream for each seed, bout and side", () => {
    const firsts = [1, 2].flatMap((n) => {
      const luck = rules.luckOf(rules.hashWords(n));
      return [0, 1, 2].flatMap((bout) => [0, 1, rules.FIELD].map((side) => luck.rolls(bout, side).int("x", 0, 1e6)));
    });
    expect(new Set(firsts).size).to.equal(18);
  });

  it("are seeded by a hash of the randomness, the chain, the arena and the battle", () => {
    const [randomness, arena] = [`0x${"ab".repeat(32)}`, `0x${"12".repeat(20)}`] as const;
    const types = parseAbiParameters("bytes32, uint256, address, uint256");
    expect(rules.battleSeed({ randomness, chainId: 10, arena, battleId: 7 })).to.equal(
      keccak256(encodeAbiParameters(types, [randomness, 10n, arena, 7n])),
    );
  });
});
