import type { WarTables } from "./tables.ts";

const BONUSES: WarTables["bonuses"] = {
  Dome: { defence: 10 },
  Crate: { organisation: 40 },
  Bucket: { softness: -5, organisation: 20 },
  Wedge: { hardAttack: 8 },
  Monitor: { organisation: -30 },
  Horns: { softAttack: 18, hardAttack: 18 },

  Boiler: { softAttack: 12, organisation: -30 },
  Battery: { organisation: 60, defence: -12 },
  Reactor: { softAttack: 14, hardAttack: 14, organisation: -100 },
  Gearbox: { defence: 16 },
  Vault: { softness: -15, softAttack: -10 },
  Joystick: { defence: 25, organisation: 180 },

  Claws: { softAttack: 14, defence: -12 },
  Pistons: { hardAttack: 14 },
  Magnets: { hardAttack: 24, softAttack: -10 },
  Cables: { organisation: 45 },
  Mitts: { defence: 30, softAttack: -4 },
  Arms: { softAttack: 22, hardAttack: 22, defence: 25 },

  Treads: { softness: -20, organisation: -90 },
  Wheel: { softness: 10, softAttack: 12 },
  Stilts: { softness: 15, organisation: 90 },
  Hover: { softness: 20, softAttack: 12, defence: 30 },
  Crawler: { softness: -10, hardAttack: -10 },
  Raptor: { softAttack: 20, hardAttack: 10, organisation: 60 },

  Antenna: {},
  Chimney: {},
  Solar: {},
  Rotor: {},
  Tanks: {},
  Thrust: { organisation: 20 },

  Hammer: { softAttack: 5, hardAttack: 8 },
  Saw: { softAttack: 30, hardAttack: -26 },
  Drill: { softAttack: -16, hardAttack: 36 },
  Cannon: { softAttack: 12, hardAttack: 16, defence: -30 },
  Coil: { softAttack: 4, defence: 16 },
  Flame: { softAttack: 48 },

  Cyclops: { hardAttack: 8 },
  Visor: { softness: -5 },
  Goggles: { organisation: 25 },
  Radar: { defence: 18 },
  Cluster: { softAttack: 7 },
};

const ABILITIES: WarTables["abilityByBack"] = [
  { name: "Rally", type: "team", stats: "attack", effect: 120, usage: 500 },
  { name: "Smokescreen", type: "degrade", stats: "attack", effect: 240, usage: 230 },
  { name: "Overcharge", type: "self", stats: "both", effect: 600, usage: 250 },
  { name: "Downdraft", type: "degrade", stats: "defence", effect: 450, usage: 450 },
  { name: "Refuel", type: "team", stats: "both", effect: 240, usage: 400, kinOnly: true },
  { name: "Blitz", type: "team", stats: "both", effect: 220, usage: 400 },
];

const COMBOS: WarTables["combos"] = [
  { name: "War Council", needs: ["Dome", "Wedge", "Monitor"], type: "team", stats: "both", effect: 50, usage: 800 },
  {
    name: "Power Grid",
    needs: ["Boiler", "Battery", "Reactor"],
    type: "team",
    stats: "attack",
    effect: 250,
    usage: 250,
  },
  { name: "Snare", needs: ["Claws", "Magnets", "Cables"], type: "degrade", stats: "attack", effect: 100, usage: 500 },
  { name: "Combined Arms", needs: ["Treads", "Stilts", "Hover"], type: "team", stats: "both", effect: 100, usage: 600 },
  { name: "Demolition", needs: ["Hammer", "Saw", "Drill"], type: "degrade", stats: "defence", effect: 300, usage: 600 },
  { name: "Overwatch", needs: ["Visor", "Radar", "Cluster"], type: "team", stats: "defence", effect: 400, usage: 700 },
];

export const VERSION_1: WarTables = {
  base: { softAttack: 140, hardAttack: 80, softness: 60, defence: 130, organisation: 900 },
  bonuses: BONUSES,
  commandByHead: [20, 0, 0, 10, 60, 40],
  abilityByBack: ABILITIES,
  combos: COMBOS,
};
