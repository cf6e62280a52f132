import type { ReactNode } from "react";
import { botNameOf, type CupLineup, decodeTactics, fullNameOf, isGauntlet, type League, moduleOf } from "#rules";
import { describeTactics, placeName } from "../ui/format.ts";
import { Row, Stack } from "../ui/layout.tsx";
import { ModuleChip, ModuleIcon } from "../ui/ModuleChip.tsx";
import { BotPicture } from "../ui/pictures.tsx";
import styles from "./Lineup.module.css";

interface LineupProps {
  readonly league: League;
  readonly lineup: CupLineup;
  /** Modules by their pictures alone. */
  readonly brief?: boolean;
}

/** All that an entry holds: each bot, each module, and the tactics. */
export function Lineup({ league, lineup, brief }: LineupProps): ReactNode {
  return (
    <Stack gap={10} className={styles.lineup} data-brief={brief || undefined}>
      {lineup.squad.map((bot, place) => (
        <div key={place} className={styles.bot}>
          <BotPicture traits={bot} size={brief ? 48 : 56} />
          <p>
            <b>{bot.id === undefined ? botNameOf(bot) : fullNameOf({ ...bot, id: bot.id })}</b>{" "}
            {league.squadSize > 1 && <small>{placeName(place)}</small>}
          </p>
          <Row gap={3}>
            {bot.modules.map((id) =>
              brief ? (
                <span key={id} title={moduleOf(id).name} data-unique={moduleOf(id).unique}>
                  <ModuleIcon id={id} alt={moduleOf(id).name} />
                </span>
              ) : (
                <ModuleChip key={id} id={id} />
              ),
            )}
          </Row>
        </div>
      ))}
      {isGauntlet(league) && <small>{describeTactics(decodeTactics(lineup.tactics)).join(" · ")}</small>}
    </Stack>
  );
}
