/** The bot's own paint, which its generation decides. */
export const PAINT = "inherit";
/** The bot's second color, which its Core decides. */
export const TRIM = "currentColor";

export const INK = "#14122b";
export const CREAM = "#fff4dc";
export const STEEL = "#c3cbe0";
export const IRON = "#59628c";
export const GLASS = "#232a52";
export const GLOW = "#7dfbff";
export const RED = "#ff5454";
export const COPPER = "#e58f4e";
export const YELLOW = "#ffe15a";
export const GREEN = "#8cf26b";
export const BLUE = "#3d6df2";

/** Only unique modules wear these two. */
export const GOLD = "#ffc222";
export const VIOLET = "#9a4dff";

export const SHADE = "#14122b38";
export const SHINE = "#ffffff90";

/** By generation: from pearl, through the bright coats, down to primer and rust. */
export const PAINTS: readonly string[] = [
  "#f8f4ff",
  "#f5485f",
  "#ff9838",
  "#48c4ee",
  "#5fd068",
  "#f78fc8",
  "#7d8df7",
  "#b0b35a",
  "#939bab",
  "#b06c45",
];

/** By the Core's variant. */
export const TRIMS: readonly string[] = ["#ff7a5c", "#c2f05a", "#ff7ac0", "#ffd84d", "#fff4dc", "#c79bff"];

/** By the Head's variant: the wall behind the bot. */
export const WALLS: readonly string[] = ["#a83558", "#2452ad", "#127068", "#b9552a", "#3d4a73", "#3b1580"];
