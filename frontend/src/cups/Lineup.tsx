import type { ReactNode } from "react";
import { botNameOf, type CupLineup, fullNameOf, isGauntlet, type League, moduleOf } from "#rules";
import crate from "../replay/scenery/crate.svg";
import { ModuleChip, ModuleIcon } from "../ui/ModuleChip.tsx";
import { BotPicture } from "../ui/pictures.tsx";
import styles from "./Lineup.module.css";
import { describeTactics, placeName } from "./words.ts";

/** A lineup standing together, or the crate that hides one. */
export function Figures({ lineup }: { readonly lineup: CupLineup | undefined }): ReactNode {
  return (
    <span className={styles.figures}>
      {lineup?.squad.map((bot, place) => <BotPicture key={place} traits={bot} bare />) ?? <img src={crate} alt="" />}
    </span>
  );
}

interface LineupProps {
  readonly league: League;
  readonly lineup: CupLineup;
  /** Modules by their pictures alone. */
  readonly brief?: boolean;
}

/** All that an entry holds: each bot, each module, and the tactics. */
export function Lineup({ league, lineup, brief }: LineupProps): ReactNode {
  return (
    <div className={styles.lineup} data-brief={brief || undefined}>
      {lineup.squad.map((bot, place) => (
        <div key={place} className={styles.bot}>
          <BotPicture traits={bot} size={brief ? 48 : 56} />
          <p>
            <b>{bot.id === undefined ? botNameOf(bot) : fullNameOf({ ...bot, id: bot.id })}</b>{" "}
            {league.squadSize > 1 && <small>{placeName(place)}</small>}
          </p>
          <div>
            {bot.modules.map((id) =>
              brief ? (
                <span key={id} title={moduleOf(id).name} data-unique={moduleOf(id).unique}>
                  <ModuleIcon id={id} alt={moduleOf(id).name} />
                </span>
              ) : (
                <ModuleChip key={id} id={id} />
              ),
            )}
          </div>
        </div>
      ))}
      {isGauntlet(league) && <small>{describeTactics(lineup.tactics)}</small>}
    </div>
  );
}
