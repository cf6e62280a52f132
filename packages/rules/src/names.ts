// Names are stored nowhere, so any change to a list renames every bot or player.
import { botIdOf, type Fighter, genesOf, isWild, type Traits } from "./bot.ts";
import { Digits, hashWords, type Hex } from "./hash.ts";
import { lookup } from "./lookup.ts";

/* @__NO_SIDE_EFFECTS__ */
function words(text: string): readonly string[] {
  return text.trim().split(/\s+/);
}

const TEMPERS = words(`
  Agile Artful Bold Bouncy Brave Breezy Bright Brisk Calm Canny Cheery Chipper Clever Cosmic Cosy Crafty Curious
  Dapper Daring Dashing Deft Dreamy Eager Epic Fabled Fancy Fierce Gallant Gentle Gleeful Grand Happy Hardy Hearty
  Heroic Humble Jaunty Jazzy Jolly Jovial Keen Lively Loyal Lucky Mellow Merry Mighty Nifty Nimble Noble Peppy Plucky
  Quick Quiet Roving Serene Snappy Speedy Spry Stellar Sunny Swift Witty Zippy
`);

const TITLES_AND_MAKES = words(`
  Admiral Agent Baron Captain Chef Coach Count Dame Doctor Duchess Duke Judge Lady Major Marshal Mayor Sheriff Sir
  Skipper Arctic Astro Atomic Blazing Brass Bronze Chrome Clanky Cobalt Copper Creaky Crystal Diesel Disco Dizzy Dusty
  Fizzy Flying Frosty Granite Grumpy Hyper Laser Lunar Marble Mega Misty Neon Nickel Pewter Plasma Polar Quantum Retro
  Roaring Rumbly Rusty Silver Sleepy Sonic Stormy Tin Turbo Velvet Wobbly
`);

const SURNAMES = words(`
  Abacus Acorn Anchor Anvil Badger Balloon Banjo Barnacle Beetle Bellows Bison Blender Blizzard Bobbin Bolt Boulder
  Bramble Buckle Bugbear Bumble Burrow Buzzer Cactus Capstan Cauldron Chisel Cinder Circuit Clatter Cobble Cog Comet
  Compass Condor Cricket Crouton Cyclone Cymbal Diode Domino Dragon Dynamo Eclipse Ember Falcon Ferret Fidget Firefly
  Flicker Flint Flywheel Fuse Gecko Geyser Girder Gizmo Glacier Glider Glimmer Goblet Gondola Gopher Griffin Hinge
  Hornet Hubcap Icicle Jigsaw Jumble Kayak Kazoo Kraken Ladle Lantern Lobster Magpie Mallet Mammoth Mantis Meteor
  Monsoon Nebula Nimbus Nova Nutmeg Orbit Paprika Parsnip Pebble Pelican Pepper Photon Pinball Pixel Popcorn Pretzel
  Prism Puffin Pulley Pulsar Pumpkin Quasar Radish Rascal Rattle Rhino Ripple Rivet Rocket Ruckus Rudder Scooter
  Signal Skillet Sparrow Spindle Spoon Sprocket Sputnik Teacup Teapot Tempest Thimble Thistle Thunder Toaster Toffee
  Toggle Tornado Tractor Trinket Truffle Tugboat Tumbler Turbine Turnip Twister Vector Volcano Voyager Wagon Walrus
  Whisk Whistle Widget Wombat Wrench Zephyr Zeppelin Zigzag
`);

const COLORS = [
  "Amber",
  "Azure",
  "Coral",
  "Fern",
  "Lilac",
  "Lime",
  "Mint",
  "Peach",
  "Plum",
  "Ruby",
  "Sky",
  "Teal",
] as const;
const ANIMALS = [
  "Bear",
  "Cat",
  "Fox",
  "Hare",
  "Koala",
  "Lion",
  "Mouse",
  "Otter",
  "Owl",
  "Panda",
  "Tiger",
  "Wolf",
] as const;

/** The lists from which each word of a name is drawn. */
export const NAME_WORDS = {
  bot: [[...TEMPERS, ...TITLES_AND_MAKES], SURNAMES],
  player: [TEMPERS, COLORS, ANIMALS],
} as const;

function take<Word>(digits: Digits, list: readonly Word[]): Word {
  return lookup(list, digits.take(list.length), "word");
}

/**
 * "Rusty Sprocket". It follows from the genes, since all else can change: a bot gets a new number in a successor, an echo
 * is given a later birth, and a wild bot has neither of its own. So bots that look alike share a name.
 */
export function botNameOf(bot: Traits): string {
  const digits = new Digits(hashWords(genesOf(bot)));
  return NAME_WORDS.bot.map((list) => take(digits, list)).join(" ");
}

export type NumberedBot = Traits & Pick<Fighter, "id">;

/** "Rusty Sprocket #12". A wild bot has no number, and is "Wild Rusty Sprocket". */
export function fullNameOf(bot: NumberedBot): string {
  return isWild(bot) ? `Wild ${botNameOf(bot)}` : `${botNameOf(bot)} #${botIdOf(bot)}`;
}

/** The least that tells a bot from others: "#12", or a wild bot's full name. */
export function nameOf(bot: NumberedBot): string {
  return isWild(bot) ? fullNameOf(bot) : `#${botIdOf(bot)}`;
}

/** A player as their address gives them. Their picture is the animal, on the color. */
export interface Persona {
  readonly temper: string;
  readonly color: (typeof COLORS)[number];
  readonly animal: (typeof ANIMALS)[number];
}

export function personaOf(address: Hex): Persona {
  const digits = new Digits(hashWords(address));
  return { temper: take(digits, TEMPERS), color: take(digits, COLORS), animal: take(digits, ANIMALS) };
}

/** "Brave Mint Otter", for a player with no nickname. No nickname has a space, so none can be the same. */
export function playerNameOf(address: Hex): string {
  const { temper, color, animal } = personaOf(address);
  return `${temper} ${color} ${animal}`;
}
