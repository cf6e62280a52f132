// The pictures that a chat shows for a link.
import { type Hex, lookup, type Traits } from "#rules";
import { figureSvg, moduleSvg, wallOf } from "../bot.ts";
import { COPPER, CREAM, GLASS, GOLD, INK, STEEL, YELLOW } from "../palette.ts";
import { backgroundOf, playerSvg } from "../player.ts";
import { box, disc, type Markup, moved, openOutlined, openSvg, patch } from "../shapes.ts";
import { type Font, Lettering, MUTED, PANEL } from "./lettering.ts";
import { BURST, CARD, MASCOT, rays, shadow, SPOTLIGHTS, TROPHY, YARD } from "./scenery.ts";

/** A player or a bot. */
type Face = Hex | Traits;

interface Labelled {
  readonly name: string;
  readonly note: string;
}

interface Headed {
  readonly heading: string;
  readonly facts: readonly string[];
}

/** Four entrants. One with no bots is not known yet. */
interface LineupCard extends Headed {
  readonly kind: "lineup";
  readonly entrants: readonly (Labelled & { readonly squad: readonly Traits[] })[];
}

interface PodiumCard extends Headed {
  readonly kind: "podium";
  /** Up to three, the first first. */
  readonly places: readonly (Labelled & { readonly face: Face })[];
}

/** One thing at the left, and at the right a note above its heading. */
interface PortraitCard extends Headed {
  readonly kind: "portrait";
  readonly subject: Face | "cup";
  readonly note: string;
  /** A player's bots, or a cup's entrants. A bot has its modules there. */
  readonly company: readonly Face[];
  /** How many more could still enter a cup. */
  readonly vacancies?: number;
}

export type Card = LineupCard | PodiumCard | PortraitCard;

const MIDDLE = CARD.width / 2;
/** How far down its square a figure's feet are. */
const FEET = 204 / 220;

/** A whole picture as a square part of the card, with ids of its own. Clipping is slow, and only a module needs it. */
function inset(svg: Markup, left: number, top: number, side: number, overflow = "visible"): Markup {
  const own = `at${Math.round(left)}_${Math.round(top)}`;
  return svg
    .replace("<svg ", `<svg x='${left}' y='${top}' width='${side}' height='${side}' overflow='${overflow}' `)
    .replace(/ id='| href='#/g, (opening) => opening + own);
}

function figure(bot: Traits, x: number, floor: number, side: number, facesLeft = false): Markup {
  const standing = inset(figureSvg(bot), x - side / 2, floor - side * FEET, side);
  return shadow(x, floor, side * 0.34) + (facesLeft ? moved(`matrix(-1 0 0 1 ${2 * x} 0)`, standing) : standing);
}

function framed(face: Face, left: number, top: number, side: number): Markup {
  const picture =
    typeof face === "string"
      ? inset(playerSvg(face), left, top, side)
      : box(wallOf(face), left, top, side, side) + inset(figureSvg(face), left, top, side);
  const edge = `fill='none' stroke-width='${3 + side / 28}'`;
  return `${picture}<rect x='${left}' y='${top}' width='${side}' height='${side}' rx='${side / 18}' ${edge}/>`;
}

function logo(write: Lettering): Markup {
  return moved("translate(34 24)scale(1.1)", MASCOT) + write.bold("BOTARENA", 98, 55, { size: 34 });
}

function headline(write: Lettering, { heading, facts }: Headed): Markup {
  const title = write.bold(heading.toUpperCase(), MIDDLE, 82, { size: 104, room: 580, centered: true });
  return title + write.pills(facts, MIDDLE, 172, 1000, true);
}

function lineup(write: Lettering, card: LineupCard): Markup {
  const entrants = card.entrants.map(({ squad: [center, ...wings], name, note }, seat) => {
    const x = lookup([158, 426, 774, 1042], seat, "seat");
    const facesLeft = seat > 1;
    const bots = center
      ? wings.map((wing, at) => framed(wing, x - 90 + at * 96, 214, 84)).join("") +
        figure(center, x, 510, wings.length > 0 ? 226 : 290, facesLeft)
      : shadow(x, 506, 80) +
        disc(GLASS, x, 390, 84) +
        write.bold("?", x, 390, { size: 130, color: MUTED, centered: true });
    const label = { room: 226, centered: true };
    return [
      bots,
      box(PANEL, x - 126, 526, 252, 84, 16),
      write.plain(name, x, 554, { ...label, size: 32 }),
      write.plain(note, x, 588, { ...label, size: 24, color: YELLOW }),
    ].join("");
  });
  const versus = moved(
    `translate(${MIDDLE} 274)rotate(-6)scale(.8)`,
    BURST,
    write.bold("VS", 0, 0, { size: 62, centered: true }),
  );
  return YARD + SPOTLIGHTS + entrants.join("") + versus + headline(write, card);
}

const STEPS = [
  { x: MIDDLE, top: 436, side: 200, color: GOLD },
  { x: MIDDLE - 350, top: 470, side: 170, color: STEEL },
  { x: MIDDLE + 350, top: 494, side: 170, color: COPPER },
];

function podium(write: Lettering, card: PodiumCard): Markup {
  const steps = STEPS.map(({ x, top, side, color }, rank) => {
    const place = card.places[rank];
    const [left, above] = [x - side / 2, top - side - 8];
    const label = { room: 296, centered: true, color: INK };
    return [
      box(color, x - 166, top, 332, 220, 16),
      patch("#ffffff55", `M${x - 150} ${top + 8}h300v6h-300`),
      place
        ? framed(place.face, left, above, side)
        : box(GLASS, left, above, side, side, 14) +
          write.bold("?", x, above + side / 2, { size: 110, color: MUTED, centered: true }),
      disc(color, left, above + 8, 28),
      write.plain(String(rank + 1), left, above + 8, { ...label, size: 40 }),
      write.plain(place?.name ?? "Vacant", x, top + 52, { ...label, size: 40 }),
      write.plain(place?.note ?? "", x, top + 96, { ...label, size: 28 }),
    ].join("");
  });
  return YARD + SPOTLIGHTS + steps.join("") + headline(write, card);
}

const COLUMN = { left: 626, room: 534 };
const TILE = { side: 68, step: 77.5, top: 462 };
const MOST_TILES = 7;
const MOST_BOTS = 4;
const TILE_COLOR = "#4a5494";

function tileLeft(place: number): number {
  return COLUMN.left + place * TILE.step;
}

function tile(color: string, place: number): Markup {
  return box(color, tileLeft(place), TILE.top, TILE.side, TILE.side, 12);
}

/** Those who are in, and then the places that are free. If more are in than fit, the last tile counts the rest. */
function seats(write: Lettering, entrants: readonly Face[], vacancies: number): Markup[] {
  const length = Math.min(MOST_TILES, entrants.length + vacancies);
  return Array.from({ length }, (_, place) => {
    const sign = (text: string, color: string): Markup => {
      const style = { size: 36, room: TILE.side - 12, centered: true, color };
      return tile(PANEL, place) + write.plain(text, tileLeft(place) + TILE.side / 2, TILE.top + TILE.side / 2, style);
    };
    if (place === MOST_TILES - 1 && entrants.length > MOST_TILES) return sign(`+${entrants.length - place}`, YELLOW);
    const face = entrants[place];
    return face ? framed(face, tileLeft(place), TILE.top, TILE.side) : sign("?", MUTED);
  });
}

/** What stands under a portrait's facts: a cup's seats, a player's bots, or a bot's modules. */
function companyOf(write: Lettering, { subject, company, vacancies = 0 }: PortraitCard): Markup[] {
  if (subject === "cup") return seats(write, company, vacancies);
  if (typeof subject === "string") {
    const bots = company.filter((face) => typeof face !== "string").slice(0, MOST_BOTS);
    return bots.map((bot, place) => figure(bot, COLUMN.left + 64 + place * 138, 586, 150));
  }
  return subject.modules.map(
    (id, slot) =>
      tile(TILE_COLOR, slot) + inset(moduleSvg(id), tileLeft(slot) + 5, TILE.top + 5, TILE.side - 10, "hidden"),
  );
}

function subjectOf(subject: PortraitCard["subject"]): Markup {
  if (subject === "cup") {
    return rays(290, 320, "#5a24b8") + shadow(290, 580, 170) + moved("translate(290 580)scale(2.25)", TROPHY);
  }
  if (typeof subject === "string") {
    return rays(290, 320, backgroundOf(subject)) + moved("rotate(-4 290 320)", framed(subject, 100, 130, 380));
  }
  return rays(290, 330, wallOf(subject)) + figure(subject, 286, 584, 510);
}

function portrait(write: Lettering, card: PortraitCard): Markup {
  const { subject, note, heading, facts } = card;
  const { left, room } = COLUMN;
  return [
    subjectOf(subject),
    write.plain(note, left, 92, { size: 44, room, color: YELLOW }),
    write.heading(heading, left, 238, { size: 104, room, height: 224 }),
    write.pills(facts, left, 396, room),
    ...companyOf(write, card),
  ].join("");
}

function sceneOf(write: Lettering, card: Card): Markup {
  switch (card.kind) {
    case "lineup":
      return lineup(write, card);
    case "podium":
      return podium(write, card);
    case "portrait":
      return portrait(write, card);
  }
}

export function cardSvg(card: Card, font: Font): string {
  const write = new Lettering(font);
  const opening = openSvg(`0 0 ${CARD.width} ${CARD.height}`) + openOutlined(CREAM);
  return `${opening}${sceneOf(write, card)}${logo(write)}</g></svg>`;
}
