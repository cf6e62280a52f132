import type { ReactNode } from "react";
import type { ApiBattle } from "#client";
import { championOf, type Entrant, fullNameOf, luckOf } from "#rules";
import { placeName } from "../ui/format.ts";
import { BotPicture, Icon, Squad } from "../ui/pictures.tsx";
import styles from "./BattleList.module.css";
import { entrantsOf } from "./summary.ts";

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
          {placeName(place)} {fullNameOf(bot)}{" "}
        </span>
      ))}
    </small>
  );
}

interface RowFightersProps {
  readonly battle: ApiBattle;
  /** The result must not be given away. */
  readonly hidden: boolean;
  /** The reader's place. */
  readonly own: number | undefined;
  /** The place of the player or bot whose list this is. */
  readonly subject: number | undefined;
  readonly showsSquad: boolean;
}

/** Who fought in a listed battle, who won, and what. */
export function RowFighters({ battle, hidden, own, subject, showsSquad }: RowFightersProps): ReactNode {
  const entrants = entrantsOf(battle);
  const result = hidden ? null : battle.result;
  // By place, since one echo can be drawn twice.
  const champion = result && battle.seed ? championOf(luckOf(battle.seed).seating, result.verdict) : undefined;
  const whole = showsSquad && subject !== undefined ? entrants[subject] : undefined;
  const unrewarded = battle.status === "voided" || result?.reward === 0;
  return (
    <>
      <span className={styles.fighters}>
        {entrants.map(({ squad }, place) => (
          <span
            key={place}
            data-subject={place === subject}
            data-won={result ? place === champion : undefined}
            data-echo={!!battle.echo && place > 0}
          >
            <Squad squad={squad} size={PICTURE} />
            {fullNameOf(squad[0])}
            {place === own && <b className={styles.you}> You</b>}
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
      {whole && whole.squad.length > 1 && <WholeSquad {...whole} />}
    </>
  );
}
