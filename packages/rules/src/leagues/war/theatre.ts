import type { Side } from "../../league.ts";
import { type Scale, WAR_ONE } from "./army.ts";

export interface NamedScale extends Scale {
  readonly name: string;
}

export interface ChanceScale extends Scale {
  readonly chance: number;
}

/** All that a bout may bring besides its two armies. */
export interface Theatre {
  /** Rolled unless it is given. */
  readonly attacker?: Side | undefined;
  /** One is drawn, and scales the defender. */
  readonly grounds: readonly NamedScale[];
  /** One is drawn, and scales both sides. */
  readonly weathers: readonly NamedScale[];
  /** Scales the attacker for the whole bout. */
  readonly river: ChanceScale;
  /** Scales the defender in the first round. */
  readonly surprise: ChanceScale;
  /** Rolled in every round, and scales the attacker in that round. */
  readonly breakthrough: ChanceScale;
  /** Scales a side while it is outnumbered two to one or worse. */
  readonly encirclement: Scale;
}

const UNSCALED: Scale = { attack: WAR_ONE, defence: WAR_ONE };
const PLAINS: NamedScale = { name: "plains", ...UNSCALED };
const CLEAR: NamedScale = { name: "clear", ...UNSCALED };
const NEVER: ChanceScale = { chance: 0, ...UNSCALED };

/** Where real battles are fought. Surprise and breakthrough give the attacker back what ground and rivers take. */
export const LEAGUE_THEATRE: Theatre = {
  grounds: [
    PLAINS,
    { name: "forest", attack: 1000, defence: 1200 },
    { name: "hills", attack: 1100, defence: 1150 },
    { name: "ruins", attack: 1100, defence: 1400 },
    { name: "mountains", attack: 1200, defence: 1400 },
  ],
  weathers: [
    CLEAR,
    { name: "rain", attack: 900, defence: 900 },
    { name: "fog", attack: 800, defence: 1000 },
    { name: "snow", attack: 850, defence: 700 },
  ],
  river: { chance: 250, attack: 850, defence: 850 },
  surprise: { chance: 350, attack: 250, defence: 500 },
  breakthrough: { chance: 230, attack: 1500, defence: 1000 },
  encirclement: { attack: 850, defence: 750 },
};

/** No modifiers and no events. */
export const BARE_THEATRE: Theatre = {
  grounds: [PLAINS],
  weathers: [CLEAR],
  river: NEVER,
  surprise: NEVER,
  breakthrough: NEVER,
  encirclement: UNSCALED,
};
