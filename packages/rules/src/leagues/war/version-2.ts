import type { WarTables } from "./tables.ts";

/**
 * Every Drive is soft or hard, and every Weapon is meant for one of the two. No other module leans
 * either way, so three bots cannot even out: a squad always has a weakness that another can be built for.
 */
const BONUSES: WarTables["bonuses"] = {
  Dome: { defence: 10 },
  Crate: { organisation: 25 },
  Bucket: { defence: 20, organisation: -5 },
  Wedge: { softAttack: 2, hardAttack: 2 },
  Monitor: { organisation: -85 },
  Horns: { softAttack: 9, hardAttack: 9, organisation: 25 },

  Boiler: { softAttack: 5, hardAttack: 5, organisation: -35 },
  Battery: { defence: -16, organisation: 35 },
  Reactor: { softAttack: 10, hardAttack: 10, organisation: -75 },
  Gearbox: { defence: 20, organisation: -30 },
  Vault: { softAttack: -6, hardAttack: -6, organisation: 65 },
  Joystick: { defence: 10, organisation: 80 },

  Claws: { softAttack: 8, hardAttack: 8, defence: -16 },
  Pistons: { softAttack: 4, hardAttack: 4 },
  Magnets: { defence: 18 },
  Cables: { organisation: 30 },
  Mitts: { softAttack: -4, hardAttack: -4, defence: 40 },
  Arms: { softAttack: 8, hardAttack: 8, defence: 16, organisation: 30 },

  Treads: { softness: -20, defence: 22 },
  Wheel: { softAttack: 2, hardAttack: 2, softness: 20 },
  Stilts: { softness: 20, organisation: 10 },
  Hover: { softness: 20, defence: 14 },
  Crawler: { softness: -20, organisation: 32 },
  Raptor: { softAttack: 6, hardAttack: 6, softness: -20, organisation: 70 },

  Antenna: {},
  Chimney: {},
  Solar: {},
  Rotor: {},
  Tanks: {},
  Thrust: {},

  Hammer: { softAttack: 48, defence: 10 },
  Saw: { softAttack: 54, hardAttack: -2 },
  Drill: { hardAttack: 56 },
  Cannon: { softAttack: 8, hardAttack: 58, defence: -20 },
  Coil: { hardAttack: 48, defence: 20 },
  Flame: { softAttack: 62, hardAttack: 10, organisation: 10 },

  Cyclops: { softAttack: 3, hardAttack: 3 },
  Visor: { defence: 30, organisation: -20 },
  Goggles: { organisation: 25 },
  Radar: { defence: 18 },
  Cluster: { softAttack: 5, hardAttack: 5, organisation: -15 },
};

const ABILITIES: WarTables["abilityByBack"] = [
  { name: "Rally", type: "team", stats: "attack", effect: 120, usage: 500 },
  { name: "Smokescreen", type: "degrade", stats: "attack", effect: 220, usage: 230 },
  { name: "Overcharge", type: "self", stats: "both", effect: 630, usage: 250 },
  { name: "Downdraft", type: "degrade", stats: "defence", effect: 380, usage: 500 },
  { name: "Refuel", type: "team", stats: "both", effect: 150, usage: 400, kinOnly: true },
  { name: "Blitz", type: "team", stats: "both", effect: 145, usage: 450 },
];

/** Each rewards a squad that leans wholly one way, and shuts out the other combo of its slot. */
const COMBOS: WarTables["combos"] = [
  { name: "Skirmish", needs: ["Wheel", "Stilts", "Hover"], type: "degrade", stats: "attack", effect: 60, usage: 400 },
  { name: "Phalanx", needs: ["Treads", "Crawler", "Raptor"], type: "team", stats: "defence", effect: 100, usage: 500 },
  { name: "Rampage", needs: ["Hammer", "Saw", "Flame"], type: "team", stats: "attack", effect: 70, usage: 250 },
  {
    name: "Demolition",
    needs: ["Drill", "Cannon", "Coil"],
    type: "degrade",
    stats: "defence",
    effect: 200,
    usage: 500,
  },
];

export const VERSION_2: WarTables = {
  base: { softAttack: 110, hardAttack: 110, softness: 50, defence: 130, organisation: 900 },
  bonuses: BONUSES,
  commandByHead: [15, 10, 10, 15, 50, 15],
  abilityByBack: ABILITIES,
  combos: COMBOS,
};
