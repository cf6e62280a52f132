import * as rules from "#rules";
import { markdownPage, markdownTable, moduleList } from "./markdown.ts";
import type { GeneratedFile } from "./solidity.ts";
import { chartSvg, GRID, scaleOf, steps } from "./svg.ts";

const LEAGUE = rules.gauntlet2;
const TABLES = rules.gauntletTablesOf(LEAGUE);
const ENEMY = { minDamage: 14, maxDamage: 28 };
const DAY = 20;
const MOST_PROTECTION = 1400;
const MOST_DAMAGE = 30;
const PLOT = { left: 60, right: 600, top: 64, bottom: 344 };
const x = scaleOf([0, MOST_PROTECTION], [PLOT.left, PLOT.right]);
const y = scaleOf([0, MOST_DAMAGE], [PLOT.bottom, PLOT.top]);
const CURVES = [
  { defend: -6, colour: "#c2410c" },
  { defend: 0, colour: "#57606a" },
  { defend: 12, colour: "#0969da" },
  { defend: 24, colour: "#1a7f37" },
];

/** Over every damage roll and every roll of the armor factor. */
function meanDamage(defend: number, protection: number): number {
  const factors = steps(0, 7, 1).map((roll) => rules.rollArmorFactor({ int: () => roll }));
  const damages = steps(0, ENEMY.maxDamage - ENEMY.minDamage, 1).flatMap((extra) => {
    const force = (ENEMY.minDamage + extra) * rules.dayCoefficient(DAY);
    return factors.map((factor) => rules.damageThroughArmor(force, defend * rules.THOUSAND, protection, factor));
  });
  return damages.reduce((sum, damage) => sum + damage) / damages.length;
}

function curve({ defend, colour }: (typeof CURVES)[number]): string {
  const points = steps(0, MOST_PROTECTION, 100).map((at) => `${x(at)},${y(meanDamage(defend, at))}`);
  const end = y(meanDamage(defend, MOST_PROTECTION));
  return `<polyline points="${points.join(" ")}" fill="none" stroke="${colour}" stroke-width="2.5"/>
<text x="${PLOT.right + 10}" y="${end}" dy="4" fill="${colour}" font-weight="600">defend ${String(defend).replace("-", "−")}</text>`;
}

/** The damage of an ordinary blow against armor protection, as an SVG picture. */
function armorChart(): string {
  const title = `Average damage of an ordinary blow of ${ENEMY.minDamage}–${ENEMY.maxDamage} on day ${DAY}`;
  const rows = steps(0, MOST_DAMAGE, 5).map(
    (damage) => `<path d="M${PLOT.left} ${y(damage)}H${PLOT.right}" stroke="${GRID}"/>
<text x="${PLOT.left - 10}" y="${y(damage)}" dy="4" text-anchor="end">${damage}</text>`,
  );
  const columns = steps(0, MOST_PROTECTION, 200).map(
    (at) =>
      `<text x="${x(at)}" y="${PLOT.bottom + 22}" text-anchor="middle">${(at / rules.THOUSAND).toFixed(1)}</text>`,
  );
  const heading = `<text x="${PLOT.left - 26}" y="34" font-size="16" font-weight="600">${title}</text>`;
  const axis = `<text x="${x(MOST_PROTECTION / 2)}" y="${PLOT.bottom + 48}" text-anchor="middle">armor protection</text>`;
  return chartSvg(710, 410, title, [heading, ...rows, ...columns, ...CURVES.map(curve), axis]);
}

function dayTable(): string {
  const rows = rules.DAY_BANDS.map(({ from, coefficient }) => [from, coefficient / rules.THOUSAND]);
  return markdownTable(["from day", "coefficient"], rows);
}

function bestiaryTable(): string {
  const rows = rules.MACHINES.map((name) => ({ name, ...TABLES.bestiary[name] })).map(
    ({ name, health, minDamage, maxDamage, criticalChance, agility }) => [
      name,
      health,
      `${minDamage}–${maxDamage}`,
      rules.statAmount("criticalChance", criticalChance),
      rules.statAmount("agility", agility),
    ],
  );
  return markdownTable(["machine", "health", "damage", "critical chance", "agility"], rows);
}

function weekTable(): string {
  const rows = TABLES.weeks.map(({ name, machines }, index) => [index, name, machines.join(", ")]);
  return markdownTable(["row", "week", "machines"], rows);
}

/** A stat that every generation shares is given once. */
function generations(): string {
  const bases = rules.GENERATIONS.map((generation) => TABLES.baseOf(generation));
  const first = TABLES.baseOf(0);
  const varying = rules.GAUNTLET_STATS.filter((stat) => bases.some((base) => base[stat] !== first[stat]));
  const shared = rules.GAUNTLET_STATS.filter((stat) => !varying.includes(stat));
  const table = markdownTable(
    ["generation", ...rules.GENERATIONS.map(String)],
    varying.map((stat) => [rules.statName(stat), ...bases.map((base) => rules.statAmount(stat, base[stat]))]),
  );
  const stats = shared.map((stat) => `${rules.statName(stat)} ${rules.statAmount(stat, first[stat])}`);
  return `Every bot starts with ${stats.join(", ")}, and these:\n\n${table}`;
}

export function gauntletPage(): GeneratedFile[] {
  const { fleeBelow, defendBelow } = rules.DEFAULT_GAUNTLET_TACTICS;
  return [
    markdownPage("docs/rules/gauntlet.md", {
      "default-tactics": `The default lines are ${fleeBelow}% to flee and ${defendBelow}% to defend.`,
      days: dayTable(),
      weeks: weekTable(),
      bestiary: bestiaryTable(),
      generations: generations(),
      modules: moduleList(({ id }) => rules.describeGauntletBonus(LEAGUE, id)),
    }),
    { path: "docs/rules/gauntlet-armor.svg", text: armorChart() },
  ];
}
