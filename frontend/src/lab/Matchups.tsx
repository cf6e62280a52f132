import type { ReactNode } from "react";
import {
  classic,
  type Counter,
  type EntrantIndex,
  type ModuleId,
  moduleOf,
  playBracket,
  SeededRolls,
  variantOf,
} from "#rules";
import { signed } from "../ui/format.ts";
import { Panel } from "../ui/layout.tsx";
import { ModuleIcon } from "../ui/ModuleChip.tsx";
import { BotPicture } from "../ui/pictures.tsx";
import { CORNER_NAMES, CORNERS } from "./bench.ts";
import { battleOf, type ToolProps } from "./field.ts";
import styles from "./Matchups.module.css";

interface BlowProps {
  readonly verb: string;
  readonly damage: number;
  readonly counters: readonly Counter<ModuleId>[];
}

function Blow({ verb, damage, counters }: BlowProps): ReactNode {
  return (
    <p className={styles.blow} data-verb={verb}>
      <span>
        {verb} <b>{damage}</b>
      </span>
      {counters.map(([mine, yours], index) => {
        const words = `${moduleOf(mine).name} counters ${moduleOf(yours).name}`;
        return (
          <span key={index} title={words} className={styles.counter}>
            <ModuleIcon id={mine} alt={words} />
          </span>
        );
      })}
    </p>
  );
}

function Matchup({ version, field, corner, against }: ToolProps & { readonly against: EntrantIndex }): ReactNode {
  const { entrants } = battleOf(field, classic);
  const [mine, theirs] = [entrants[corner], entrants[against]];
  const { drawsLots } = variantOf({ version });
  // The first seating keeps the entrants in their order, so this is the first semifinal.
  const luck = { seating: 0, rolls: () => new SeededRolls(0) };
  const { bouts } = playBracket(classic, { startedAt: 0, entrants: [mine, theirs, mine, theirs] }, luck, { log: true });
  const [{ winner, level, scores, log }] = bouts;
  const [opening, ...rounds] = log;
  if (opening?.type !== "opening") return null;
  const outcome = level && drawsLots ? "Ties" : winner === 0 ? "Wins" : "Loses";
  const ending = `Armor ${signed(scores[0])} to ${signed(scores[1])} after round ${rounds.length}`;
  return (
    <li className="well">
      <BotPicture traits={theirs.squad[0]} size={72} />
      <div>
        <h3 data-outcome={outcome}>
          <span>{outcome}</span> against {CORNER_NAMES[against]}
        </h3>
        <small>
          {level ? `${ending}: level, so ${drawsLots ? "it is decided by lot" : "the younger bot wins"}` : ending}
        </small>
      </div>
      <Blow verb="Deals" damage={opening.damage[0]} counters={opening.counters[0]} />
      <Blow verb="Takes" damage={opening.damage[1]} counters={opening.counters[1]} />
    </li>
  );
}

/** One corner's Classic semifinal against each of the others. */
export function Matchups(props: ToolProps): ReactNode {
  const { corner } = props;
  return (
    <Panel title={`Matchups of ${CORNER_NAMES[corner]}`} aside={<small>From full armor</small>}>
      <ul className={styles.matchups}>
        {CORNERS.filter((other) => other !== corner).map((other) => (
          <Matchup key={other} {...props} against={other} />
        ))}
      </ul>
    </Panel>
  );
}
