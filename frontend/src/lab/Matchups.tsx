import type { ReactNode } from "react";
import { ARMOR, blowDamage, countersBetween, duel, moduleOf, powerOf, type Traits } from "#rules";
import { signed } from "../ui/format.ts";
import { Panel } from "../ui/layout.tsx";
import { ModuleIcon } from "../ui/ModuleChip.tsx";
import { BotPicture } from "../ui/pictures.tsx";
import { botAt, CORNER_NAMES, CORNERS, type LabBot, type ToolProps } from "./bench.ts";
import styles from "./Matchups.module.css";

function blowOf(striker: Traits, target: Traits): number {
  return blowDamage(powerOf(striker.generation), countersBetween(striker, target).length);
}

function Blow({
  verb,
  striker,
  target,
}: {
  readonly verb: string;
  readonly striker: Traits;
  readonly target: Traits;
}): ReactNode {
  return (
    <p className={styles.blow} data-verb={verb}>
      <span>
        {verb} <b>{blowOf(striker, target)}</b>
      </span>
      {countersBetween(striker, target).map(([mine, yours], index) => {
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

function Matchup({
  bot,
  rival,
  letter,
}: {
  readonly bot: LabBot;
  readonly rival: LabBot;
  readonly letter: string;
}): ReactNode {
  const { armor, rounds } = duel([ARMOR, ARMOR], [blowOf(bot, rival), blowOf(rival, bot)]);
  const outcome = armor[0] === armor[1] ? "Level" : armor[0] > armor[1] ? "Wins" : "Loses";
  return (
    <li>
      <BotPicture traits={rival} size={72} />
      <div>
        <h3 data-outcome={outcome}>
          <span>{outcome}</span> against {letter}
        </h3>
        <small>
          Armor {signed(armor[0])} to {signed(armor[1])} after round {rounds}
        </small>
      </div>
      <Blow verb="Deals" striker={bot} target={rival} />
      <Blow verb="Takes" striker={rival} target={bot} />
    </li>
  );
}

/** One corner's Classic semifinal against each of the others. */
export function Matchups({ bench, corner }: ToolProps): ReactNode {
  const bot = botAt(bench, { corner, place: 0 });
  return (
    <Panel title={`Matchups of ${CORNER_NAMES[corner]}`} aside={<small>From full armor</small>}>
      <ul className={styles.matchups}>
        {CORNERS.filter((other) => other !== corner).map((other) => (
          <Matchup
            key={other}
            bot={bot}
            rival={botAt(bench, { corner: other, place: 0 })}
            letter={CORNER_NAMES[other]}
          />
        ))}
      </ul>
    </Panel>
  );
}
