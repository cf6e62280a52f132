import { expect } from "chai";
import { network } from "hardhat";
import { botSvg } from "#art";
import {
  genesOf,
  MODULES,
  moduleOf,
  POWER_BY_GENERATION,
  SLOTS,
  starterTraits,
  type Traits,
  UNIQUE_MODULES,
} from "#rules";

const MAX_CODE_BYTES = 24_576;
/** Nodes cap a call's gas, and the lowest caps in common use are a few times this. */
const CALL_GAS_BUDGET = 3_000_000n;

const { ethers } = await network.create();

function decode(uri: string, type: string) {
  const prefix = `data:${type};base64,`;
  expect(uri.slice(0, prefix.length)).to.equal(prefix);
  return Buffer.from(uri.slice(prefix.length), "base64").toString();
}

function botWord(traits: Traits, { bornAt = 0, wins = 0, losses = 0 } = {}) {
  return BigInt(genesOf(traits)) | (BigInt(bornAt) << 32n) | (BigInt(wins) << 68n) | (BigInt(losses) << 88n);
}

function withModules(traits: Traits, modules: readonly { slot: number; id: number }[]): Traits {
  return { ...traits, modules: traits.modules.map((id, at) => modules.find(({ slot }) => slot === at)?.id ?? id) };
}

describe("Artwork", () => {
  const deployed = ethers.deployContract("Artwork");
  const metadataOf = async (id: number, word: bigint) =>
    JSON.parse(decode(await (await deployed).tokenURI(id, word), "application/json"));

  it("draws every module and generation byte for byte as the page does, and names the modules", async () => {
    for (const module of MODULES) {
      const generation = module.id % POWER_BY_GENERATION.length;
      const traits = withModules({ ...starterTraits(module.id), generation }, [module]);
      const { image, attributes } = await metadataOf(1, botWord(traits));
      expect(decode(image, "image/svg+xml"), module.name).to.equal(botSvg(traits));
      expect(attributes).to.deep.include({ trait_type: SLOTS[module.slot], value: module.name });
    }
  });

  it("lists marketplace attributes, with numbers at their limits", async () => {
    const traits = withModules({ ...starterTraits(1), generation: 0 }, UNIQUE_MODULES);
    const word = botWord(traits, { bornAt: 2 ** 36 - 1, wins: 2 ** 20 - 1, losses: 2 ** 20 - 2 });
    const { name, attributes } = await metadataOf(2 ** 32 - 1, word);
    expect(name).to.equal("Bot #4294967295");
    expect(attributes).to.deep.equal([
      ...traits.modules.map((id, slot) => ({ trait_type: SLOTS[slot], value: moduleOf(id).name })),
      { display_type: "number", trait_type: "Generation", value: 0 },
      { display_type: "number", trait_type: "Power", value: 160 },
      { display_type: "number", trait_type: "Unique modules", value: 6 },
      { display_type: "number", trait_type: "Wins", value: 1_048_575 },
      { display_type: "number", trait_type: "Losses", value: 1_048_574 },
      { display_type: "date", trait_type: "Born", value: 68_719_476_735 },
    ]);
  });

  it("fits one contract, and its busiest picture fits one call", async () => {
    const artwork = await deployed;
    expect(ethers.dataLength(await ethers.provider.getCode(artwork))).to.be.at.most(MAX_CODE_BYTES);
    const busiest = botWord(withModules(starterTraits(1), UNIQUE_MODULES));
    expect(await artwork.tokenURI(1, busiest, { gasLimit: CALL_GAS_BUDGET })).to.match(/^data:/);
  });
});
