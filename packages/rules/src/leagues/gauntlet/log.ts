import type { Entrant, Pair, Side } from "../../league.ts";
import { nameOf } from "../../names.ts";
import { type EncounterEvent, type EncounterOutcome, type GauntletRun, type Runner, THOUSAND } from "./encounter.ts";
import type { MachineId } from "./tables.ts";
import { machineNameOf } from "./versions.ts";

/** A bout's log is the opening, then side 0's moves and its finish, then side 1's. */
export type GauntletEvent =
  | {
      readonly type: "opening";
      readonly line: readonly MachineId[];
      readonly days: number;
      readonly runners: Pair<Runner>;
    }
  /** `stage` is the enemy's place in the line, from 0. */
  | (EncounterEvent & { readonly side: Side; readonly stage: number; readonly machine: MachineId })
  | (GauntletRun & { readonly type: "finish"; readonly side: Side });

const ENDINGS: Readonly<Record<EncounterOutcome, string>> = {
  destroyed: "destroys",
  fell: "falls to",
  fled: "flees from",
  withdrew: "is out of time and withdraws from",
};

/** One move as a sentence. The bot's name starts the sentence, and the enemy's never does. */
export function narrateEncounter(event: EncounterEvent, bot: string, enemy: string): string {
  switch (event.type) {
    case "appear":
      return `${bot} (health ${event.health}) meets ${enemy} (health ${event.enemyHealth}).`;
    case "cornered":
      return `${bot} tries to flee, but ${enemy} is too quick.`;
    case "defend":
      return `${bot} defends and repairs ${event.healed} (health ${event.health}).`;
    case "attack":
      if (event.blow === "dodged") return `${bot} attacks, but ${enemy} dodges.`;
      return `${bot} ${event.blow === "critical" ? "lands a critical blow on" : "hits"} ${enemy} for ${event.damage} (${event.enemyHealth} left).`;
    case "strike":
      if (event.blow === "dodged") return `${bot} dodges ${enemy}.`;
      return `${bot} takes ${event.blow === "critical" ? "a critical blow of " : ""}${event.damage} from ${enemy} (health ${event.health}).`;
    case "end":
      return `${bot} ${ENDINGS[event.outcome]} ${enemy}.`;
  }
}

export function narrateGauntlet(event: GauntletEvent, sides: Pair<Entrant>, nameFor = nameOf): string {
  if (event.type === "opening") {
    const names = event.line.map(machineNameOf).join(", ");
    return `The line on day ${event.days} (blows × ${event.runners[0].coefficient / THOUSAND}): ${names}.`;
  }
  const bot = nameFor(sides[event.side].squad[0]);
  if (event.type !== "finish") return narrateEncounter(event, bot, `the ${machineNameOf(event.machine)}`);
  const fate = event.health > 0 ? `survives with ${event.health} health` : "is out";
  return `${bot} ${fate}: ${event.destroyed} destroyed, ${event.dealt} damage dealt.`;
}
