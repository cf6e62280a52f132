import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect } from "chai";

function arena(line: string, input = "") {
  const cwd = fileURLToPath(new URL("../..", import.meta.url));
  return spawnSync(process.execPath, ["bin/arena.js", ...line.split(" ")], { cwd, input, encoding: "utf8" });
}

describe("arena simulate", () => {
  it("prints rates, margins, rounds and a histogram, the same for the same seed", () => {
    const [first, again, other] = [7, 7, 8].map(
      (seed) => arena(`simulate examples/war.json --runs 2000 --seed ${seed}`).stdout,
    );
    expect(first).to.match(/Win rate +\d+\.\d\d% +± \d\.\d\d[^]*Mean rounds +\d[^]*█/);
    expect(again).to.equal(first);
    expect(other.split("\n").slice(1)).not.to.deep.equal(first.split("\n").slice(1));
  });

  it("prints the fight of a single run", () => {
    expect(arena("simulate examples/gauntlet.json --runs 1 --seed 1").stdout).to.match(
      /The bot \(health 90\) meets the enemy[^]* after \d+ rounds\.\n$/,
    );
    const { winRate, meanRounds, fight } = JSON.parse(arena("simulate examples/classic.json --runs 1 --json").stdout);
    expect([winRate, meanRounds, fight.length]).to.deep.equal([1, 3, 3]);
  });

  it("refuses too many runs for large armies, in one line", () => {
    const army = [{ count: 1000, softAttack: 1, hardAttack: 1, softness: 1, defence: 1, organisation: 9 }];
    expect(arena("simulate - --runs 50001 --json", JSON.stringify({ league: "war", a: army, b: army }))).to.include({
      status: 1,
      stdout: "",
      stderr: "error: 2,000 units allow at most 50,000 runs. Use --runs 50000 or fewer.\n",
    });
  });
});

describe("arena rate", () => {
  const roster = "name;stat;effect;usage\nx;15.564;30%;0,5\ny;15.052;30%;0,6\nz;14.578;34,5%;0,7\n";
  const rounded = (rows: any[], key: string) => rows.map((row) => Math.round(row[key]));

  it("gives the worked figures, with a base and a combo", () => {
    const { bots, lineups } = JSON.parse(arena("rate - --json --base x --combo 5%:0.8", roster).stdout);
    expect(rounded(bots, "adjusted")).to.deep.equal([22568, 23180, 25140]);
    expect(rounded(bots, "standardised")).to.deep.equal([100, 103, 111]);
    expect(lineups.map(({ adjusted }: any) => Math.round(adjusted / 1.04))).to.deep.equal([86070, 83882, 82487]);
    expect(lineups[0]).to.deep.include({ center: "x", wings: ["y", "z"], standardised: 100 });
  });

  it("rates for a squad that the roster cannot fill", () => {
    expect(arena("rate - --squad-size 5", roster).stdout).to.match(/x +team +15,564 +27,237[^]*No lineup/);
  });

  it("keeps a name's control characters off the terminal", () => {
    expect(arena("rate -", roster.replace("x", "x\x1b[2J")).stdout)
      .to.include("x [2J")
      .and.not.include("\x1b");
  });
});
