import { readdirSync, readFileSync } from "node:fs";
import { expect } from "chai";
import { keccak256 } from "viem";
import { readCodeReport, rulesOfReferee, unknownCodeWarning } from "#client";
import { version } from "#node/package";
import { digestOf } from "../../scripts/tasks/digest.ts";
import { runBare } from "../support/operator.ts";
import { frozenContract, frozenPath, type Release, RELEASES } from "../support/releases.ts";
import { expectKept, usePlayedArena } from "./suite.ts";

/** Never change one. If a test fails against a frozen file, mend the product. */
const DIGESTS: Record<Release, string> = {
  1: "0063741324a5aa78dbf71c159a0e87a57c26dcf530ab3703bbb22d5ba0554f0f",
  2: "93f8b9a6bbc6a1799d50c8914826cb36416c4487ff384d228ddb930df32b9045",
};

for (const release of RELEASES) {
  describe(`What release ${release} froze`, () => {
    const played = usePlayedArena(release);

    it("has not changed by a byte", () => {
      expect(digestOf(["**"], frozenPath(release, ""))).to.equal(DIGESTS[release]);
    });

    it("is code that today's client knows", async () => {
      expect(unknownCodeWarning(await readCodeReport(played.world.connection))).to.equal(undefined);
      for (const file of readdirSync(frozenPath(release, "contracts"))) {
        const [name, league, version] = /^([A-Za-z]+)(\d*)Referee/.exec(file) ?? [];
        if (!name) continue;
        const hash = keccak256(frozenContract(release, name).deployedBytecode);
        expect(rulesOfReferee(hash, "another")).to.equal(`${league!.toLowerCase()}/${version || 1}`);
      }
    });
  });
}

describe("The name of this release", () => {
  const { arena } = usePlayedArena(1);

  it("is the same in `--version`, `status` and the changelog, which goes on to every earlier one", async () => {
    expect((await runBare("bin/arena.js", "--version", ".")).stdout).to.equal(`${version}\n`);
    expect(JSON.parse(await arena("status --json")).release).to.equal(version);
    expect(await arena("status"))
      .to.include(`release ${version}\n`)
      .and.include("arena: version 1\n");
    const earlier = RELEASES.toReversed().map((release) => `${release}.0.0`);
    expect(readFileSync("CHANGELOG.md", "utf8").match(/(?<=^## Release ).*/gm)).to.deep.equal([version, ...earlier]);
  });
});

describe("A frozen answer", () => {
  it("is compared in a way that allows new fields and nothing else", () => {
    const frozen = { items: [{ id: 1, seed: null }] };
    expectKept({ items: [{ id: 1, seed: null, added: 1 }], added: 1 }, frozen);
    const [item] = frozen.items;
    for (const items of [[], [item, item], [{ id: 1 }], [{ ...item, id: "1" }], [{ ...item, seed: {} }], { 0: item }]) {
      expect(() => expectKept({ items }, frozen), JSON.stringify(items)).to.throw("deeply equal");
    }
  });
});
