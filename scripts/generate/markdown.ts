import { readFileSync } from "node:fs";
import { type Module, modulesOf, SLOTS } from "#rules";
import type { GeneratedFile } from "./solidity.ts";

const REGION = /<!-- generated: (\S+) -->[^]*?<!-- end -->/g;

/** In place of a region's text: it stays as it is. */
export const KEEP = null;

/**
 * A written page with its regions filled. A region runs from `<!-- generated: name -->` to `<!-- end -->`, and the
 * page must have exactly the regions that are given.
 */
export function markdownPage(path: string, regions: Readonly<Record<string, string | typeof KEEP>>): GeneratedFile {
  const missing = new Set(Object.keys(regions));
  const text = readFileSync(path, "utf8").replace(REGION, (region, name: string) => {
    if (!missing.delete(name)) throw new Error(`${path} has an unknown or repeated region "${name}": remove it.`);
    return regions[name] === KEEP ? region : `<!-- generated: ${name} -->\n\n${regions[name]}\n\n<!-- end -->`;
  });
  for (const name of missing) throw new Error(`${path} lacks a region: add <!-- generated: ${name} --><!-- end -->.`);
  return { path, text };
}

export function markdownTable(header: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

export function markdownList(items: readonly string[]): string {
  return items.map((item) => `- ${item}`).join("\n");
}

/** Every module with what it does in one league, under its slot. Unique modules are in bold. */
export function moduleList(effectsOf: (module: Module) => readonly string[]): string {
  const slots = SLOTS.map((slotName, slot) => {
    const lines = modulesOf(slot).map(
      (it) => `  - ${it.unique ? `**${it.name}**` : it.name}: ${effectsOf(it).join(", ")}`,
    );
    return [slotName, ...lines].join("\n");
  });
  return markdownList(slots);
}
