import { createHash } from "node:crypto";
import { globSync, readFileSync } from "node:fs";
import { expect } from "chai";
import { type Abi, keccak256 } from "viem";
import { formatAbiItem } from "viem/utils";
import { rulesOfReferee } from "#client";
import { createProgram } from "../../packages/cli/src/program.ts";
import * as library from "../../packages/client/src/public.ts";
import { artifactOf } from "../../scripts/generate/artifacts.ts";
import { frozenContract, frozenJson, frozenPath, REFEREES } from "../support/release-1.ts";
import * as frozenAbis from "./frozen/abis.ts";
import { expectKept } from "./kept.ts";
import { commandsOf, exportsOf } from "./surface.ts";

const CHECKSUMS = {
  "abis.ts": "54398f5966607f68c044594580c26f412dbefa395f69f8057c932abd1f7ebf09",
  "answers.json": "08f4e9cd9b60cf8e58c07f84dbed340dae0933deea3f20eb93d7127ab21e389c",
  "commands.json": "6f8f94e74ed52018a1009d72117408a231c0384b05136d72dca9aa1de32a23c6",
  "config.json": "30bb722af3e5660015ac1d9036af6399579d77f6d8b2472cde54efeb08fa9eb0",
  "contracts/Arena.json": "027441f2d8570a18b7c081fcacd139b08ea2d1497aeea3925dc0ad837d88b32a",
  "contracts/Artwork.json": "6702bc04354265c081090398b3520d75d69537a88a54b53dc528bb0957f9118a",
  "contracts/Beacon.json": "f69f1a64aa9de0a2abf6889ddd064db8e32fef61e0a0a1626eaca8f5d8fbdd99",
  "contracts/Bots.json": "637d41ba019762ede5b226eab08a4ab53d00f42646323cd93bc6d33fb4fdfe7b",
  "contracts/ClassicReferee.json": "795a808f6ce07816fdb03bc32d5b2eda437a043205794348456d5d0029813890",
  "contracts/GauntletReferee.json": "f808dc7e687352e2f3a176b192e893e4535e4b32f4dcb72bf3ab7e405627e3f7",
  "contracts/Lens.json": "394fd311c9c31a10358f66f8dd78337b34a15c3820021b601a6ef14d9cd12ead",
  "contracts/WarReferee.json": "57e4a5cbe4629ef1d2446d6a22b504fae16991dc57674ff4e75151d3c2f06122",
  "deployment.json": "723e17a2013f7592751688c15d39d3c3343c5f1605c7efed4435bc51e1dbb6c6",
  "exports.json": "8b66177bd734e1a5f6d25af3aaed0ce3f495e59c8fe43161aed7606018bbb348",
  "history.json": "2db748dcf35448ffed89f4383216eceac5e587bd1256c8eada2eca10722fda5e",
  "postgres.sql": "36b5de110de051b07966cabd3a28424f16ba8d516586b88556c9c6e4b778d5dc",
  "printed.json": "cb9c92a9e79689047561581d9d7df2737f27942174cff58a3142b6a562f6f411",
  "routes.json": "f6267659c1110cdc640d1024680c5c603afb679824541f82e267519329c40027",
  "store.db.gz": "f80644a6cd6963735af357a41e55a120546fbdae23649367c18fdbf079fcfeeb",
};

/** Functions, events and errors by signature. `internalType` names Solidity's own types, which no caller sees. */
function itemsOf(abi: Abi) {
  const items: Abi = JSON.parse(JSON.stringify(abi, (key, value) => (key === "internalType" ? undefined : value)));
  const named = items.filter((item) => "name" in item);
  return Object.fromEntries(named.map((item) => [`${item.type} ${formatAbiItem(item)}`, item]));
}

describe("What release 1 froze", () => {
  it("has not changed by a byte", () => {
    const files = globSync("**/*.*", { cwd: frozenPath(""), exclude: ["README.md"] });
    const checksumOf = (file: string) =>
      createHash("sha256")
        .update(readFileSync(frozenPath(file)))
        .digest("hex");
    expect(Object.fromEntries(files.map((file) => [file, checksumOf(file)]))).to.deep.equal(CHECKSUMS);
  });

  it("is compared in a way that allows new fields and nothing else", () => {
    const frozen = { items: [{ id: 1, seed: null }] };
    expectKept({ items: [{ id: 1, seed: null, added: 1 }], added: 1 }, frozen);
    const [item] = frozen.items;
    for (const items of [[], [item, item], [{ id: 1 }], [{ ...item, id: "1" }], [{ ...item, seed: {} }], { 0: item }]) {
      expect(() => expectKept({ items }, frozen), JSON.stringify(items)).to.throw("deeply equal");
    }
  });
});

describe("Release 1's names", () => {
  for (const name of ["Arena", "Bots", "Beacon", "Artwork", "Lens", ...Object.values(REFEREES)]) {
    it(`${name} keeps every function, event and error`, () => {
      expectKept(itemsOf(artifactOf(name).abi), itemsOf(frozenContract(name).abi));
    });
  }

  it("the library's ABIs keep them too", () => {
    for (const [name, abi] of Object.entries(frozenAbis)) {
      expectKept(itemsOf(library[name as keyof typeof frozenAbis]), itemsOf(abi), name);
    }
  });

  for (const [rules, name] of Object.entries(REFEREES)) {
    it(`${name} keeps its code hash, and is known by it`, () => {
      const hash = keccak256(frozenContract(name).deployedBytecode);
      expect(keccak256(artifactOf(name).deployedBytecode)).to.equal(hash);
      expect(rulesOfReferee(hash, "another")).to.equal(rules);
    });
  }

  it("the library keeps every value and type", () => {
    expectKept(exportsOf(process.cwd()), frozenJson("exports.json"));
  });

  it("`arena` keeps every command, argument, flag and variable", () => {
    expectKept(commandsOf(createProgram()), frozenJson("commands.json"));
  });
});
