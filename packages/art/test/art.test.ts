import { expect } from "chai";
import { botSvg, figureSvg, machineSvg, moduleSvg, playerSvg } from "#art";
import { MACHINES, MODULES, NAME_WORDS, personaOf, POWER_BY_GENERATION, starterTraits } from "#rules";

const starter = starterTraits(1);
const figureWith = ({ slot, id }: { slot: number; id: number }) =>
  figureSvg({ ...starter, modules: starter.modules.with(slot, id) });

describe("art", () => {
  it("gives every module, generation and wild machine a picture of its own", () => {
    expect(new Set(MODULES.map(({ id }) => moduleSvg(id))).size).to.equal(MODULES.length);
    expect(new Set(MACHINES.map((_, id) => machineSvg(id))).size).to.equal(MACHINES.length);
    const paints = POWER_BY_GENERATION.map((_, generation) => figureSvg({ ...starter, generation }));
    expect(new Set(paints).size).to.equal(POWER_BY_GENERATION.length);
  });

  it("gives a player the animal and the color of their name, and each such pair a picture of its own", () => {
    const addresses = Array.from({ length: 1500 }, (_, n) => `0x${n.toString(16).padStart(40, "0")}` as const);
    const pictures = new Map<string, string>();
    for (const address of addresses) {
      const { color, animal } = personaOf(address);
      expect(pictures.get(color + animal) ?? playerSvg(address)).to.equal(playerSvg(address));
      pictures.set(color + animal, playerSvg(address));
    }
    const [, colors, animals] = NAME_WORDS.player;
    expect(new Set(pictures.values()).size).to.equal(colors.length * animals.length);
  });

  it("keeps gold for the unique modules", () => {
    for (const { id, name, unique } of MODULES) expect(moduleSvg(id).includes("#ffc222"), name).to.equal(unique);
  });

  it("never uses one id twice in a picture, which would mirror the wrong part", () => {
    const slotById = new Map<string, number>();
    for (const { id, slot, name } of MODULES) {
      for (const [markupId] of moduleSvg(id).matchAll(/ id='\w+'/g)) {
        expect(slotById.get(markupId) ?? slot, name).to.equal(slot);
        slotById.set(markupId, slot);
      }
    }
    expect(slotById.size).to.be.above(0);
  });

  it("needs no style sheet, font or other file", () => {
    for (const svg of [botSvg(starter), ...MODULES.map(figureWith)]) {
      expect(svg).not.to.match(/style|<text|href='[^#]|url\(/);
    }
  });

  it("refuses traits that no bot has", () => {
    expect(() => botSvg({ ...starter, generation: 10 })).to.throw("There is no generation 10");
    expect(() => botSvg({ ...starter, modules: [0] })).to.throw("There is no slot");
  });
});
