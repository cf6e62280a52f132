import type { ReactNode } from "react";
import type { ApiBattle } from "#client";
import { botIdOf, championOf, type Entrant, luckOf, nameOf } from "#rules";
import { shortNameOf } from "../ui/format.ts";
import { BotPicture, Icon, Squad } from "../ui/pictures.tsx";
import styles from "./BattleList.module.css";

const PICTURE = 46;

function Unknown({ label, sign = "?" }: { readonly label: string; readonly sign?: string }): ReactNode {
  return (
    <>
      <b className={styles.unknown} aria-hidden>
        {sign}
      </b>
      {label}{" "}
    </>
  );
}

function WholeSquad({ squad }: Entrant): ReactNode {
  return (
    <small className={styles.squad}>
      {squad.map((bot, place) => (
        <span key={bot.id}>
          <BotPicture traits={bot} size={28} />
          {place === 0 ? "Center" : "Wing"} {nameOf(bot)}{" "}
        </span>
      ))}
    </small>
  );
}

interface RowFightersProps {
  readonly battle: ApiBattle;
  /** The result must not be given away. */
  readonly hidden: boolean;
  /** The bot whose history this is. Its squad is shown whole. */
  readonly bot: number | undefined;
}

/** Who fought in a listed battle, who won, and what. */
export function RowFighters({ battle, hidden, bot }: RowFightersProps): ReactNode {
  const entrants = battle.inputs?.entrants ?? (battle.echo ? [battle.echo.ticket] : []);
  const result = hidden ? null : battle.result;
  // By place, since one echo can be drawn twice.
  const champion = result && battle.seed ? championOf(luckOf(battle.seed).seating, result.verdict) : undefined;
  const subject = entrants.find(({ squad }) => squad.some((fighter) => botIdOf(fighter) === bot));
  const unrewarded = battle.status === "voided" || result?.reward === 0;
  return (
    <>
      <span className={styles.fighters}>
        {entrants.map(({ squad }, place) => (
          <span key={place} data-won={result ? place === champion : undefined} data-echo={!!battle.echo && place > 0}>
            <Squad squad={squad} size={PICTURE} />
            {shortNameOf(squad[0])}
            {place === champion && (
              <>
                <Icon name="crown" />
                <span className="visually-hidden"> won</span>
              </>
            )}{" "}
          </span>
        ))}
        {!battle.inputs &&
          battle.status === "open" &&
          [1, 2, 3].map((place) => (
            <span key={place}>
              <Unknown label="Rival" />
            </span>
          ))}
        <span className={styles.reward}>
          {unrewarded ? (
            <Unknown label="No reward" sign="–" />
          ) : result ? (
            <>
              <BotPicture traits={result.rewardTraits} size={PICTURE} />
              Reward
            </>
          ) : (
            <Unknown label="Reward" />
          )}
        </span>
      </span>
      {subject && subject.squad.length > 1 && <WholeSquad {...subject} />}
    </>
  );
}
