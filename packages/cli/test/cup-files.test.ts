import { readFileSync } from "node:fs";
import { expect } from "chai";
import { getAddress } from "viem";
import { encodeTactics, LAST_GENERATION, MAX_CUP_PLACES, moduleOf } from "#rules";
import { cupNamed } from "../src/commands/cup/open.ts";
import { parseGuests, parseLineup, pickOf } from "../src/commands/cup/files.ts";
import { LAST_CUP_GENERATION, MOST_CUP_PLACES } from "../src/limits.ts";

const [ANN, BOB] = ["ab", "cd"].map((byte) => getAddress(`0x${byte.repeat(20)}`)) as [string, string];
const BUILD = ["Horns", "Boiler", "Claws", "Wheel", "Solar", "Flame", "Visor"];
const cup = (rules: string, format = "open-design"): any => ({ rules, format });

describe("a list of guests", () => {
  for (const [form, text] of Object.entries({
    "one a line, and one twice": `${ANN}\r\n\r\n${BOB.toLowerCase()}\r\n${ANN}\r\n`,
    "a sheet with a title": `Our club;;\nname;wallet;paid\n"Ann; Jr";${ANN};1\n;;\nBob;="${BOB}";0\n`,
    "one line": `${ANN}, ${BOB.slice(2)}`,
    JSON: JSON.stringify([ANN, BOB], null, 2),
    comments: `${ANN} # Ann\n# 0x${"ef".repeat(20)} has left\n${BOB}`,
  })) {
    it(`is read as ${form}`, () => expect(parseGuests(text).guests).to.deep.equal([ANN, BOB]));
  }

  it("is refused by its line where a guest would be lost or guessed", () => {
    expect(() => parseGuests(`${ANN}\nbob.eth`)).to.throw('line 2: "bob.eth" has no address');
    expect(() => parseGuests(`${ANN.slice(0, -1)}\n${BOB}`)).to.throw(/line 1: .* is not an address/);
    expect(() => parseGuests(`${ANN},${BOB}\n${BOB},${ANN}`)).to.throw("line 1 has 2 addresses");
    expect(() => parseGuests(ANN.replace("A", "a"))).to.throw(/line 1: The checksum/);
    expect(parseGuests(`bob.eth\n${ANN}`).notes).to.deep.equal(['line 1, "bob.eth", is taken for a heading.']);
  });
});

describe("a lineup", () => {
  const namesIn = (json: unknown) =>
    pickOf(cup("classic/1"), parseLineup(json)).squad[0]!.modules!.map((id) => moduleOf(id).name);

  it("takes modules in any order and letter case, as a list or as text", () => {
    const example = JSON.parse(readFileSync(new URL("../../../examples/lineup.json", import.meta.url), "utf8"));
    for (const json of [example, { builds: [BUILD.toReversed().join(", ").toUpperCase()] }])
      expect(namesIn(json)).to.deep.equal(BUILD);
  });

  it("takes bots and tactics, with the usual line for one that is left out", () => {
    expect(pickOf(cup("gauntlet/2", "own-bots"), parseLineup({ bots: ["7"], defendBelow: 50 }))).to.deep.equal({
      squad: [{ id: 7 }],
      tactics: encodeTactics({ fleeBelow: 30, defendBelow: 50 }),
    });
  });

  it("is refused with the cause", () => {
    expect(() => namesIn({ builds: [[...BUILD, "Laser"]] })).to.throw('no module "Laser"');
    expect(() => parseLineup({ builds: [BUILD, BUILD.slice(1)] })).to.throw(
      /exactly one Head module.*\n.*at builds\[1\]/,
    );
    expect(() => namesIn({ builds: [[...BUILD, "Dome"]] })).to.throw("exactly one Head module, of Dome, Crate");
    expect(() => namesIn({ bots: [1] })).to.throw("of open design");
    expect(() => namesIn({ builds: [BUILD], fleeBelow: 5 })).to.throw("Classic has no tactics");
    expect(() => namesIn({ builds: [BUILD], fleeBelow: 0.3 })).to.throw("fleeBelow");
  });
});

describe("a cup on the command line", () => {
  it("is named by its number or its link, and has the rules' most places", () => {
    const secret = "a".repeat(32);
    expect(["7", "#7", `7#key=${secret}`, `https://a.example/play/cups/7#key=${secret}`].map(cupNamed)).to.deep.equal(
      [undefined, undefined, secret, secret].map((key) => ({ id: 7, secret: key })),
    );
    for (const text of ["0", "seven", "99999999999"]) expect(() => cupNamed(text)).to.throw("by its number");
    expect([MOST_CUP_PLACES, LAST_CUP_GENERATION]).to.deep.equal([MAX_CUP_PLACES, LAST_GENERATION]);
  });
});
