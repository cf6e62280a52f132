import type { ReactNode } from "react";
import { Link } from "wouter";
import { type BattleInputs, powerOf } from "#rules";
import { useIndexed } from "../site/indexer.ts";
import { Panel } from "../ui/layout.tsx";
import { BotPicture } from "../ui/pictures.tsx";
import { PlayerName } from "../wallet/player.tsx";
import styles from "./Fighters.module.css";

interface FightersProps {
  readonly battleId: number;
  readonly inputs: BattleInputs;
  /** The winning ticket, once it may be told. */
  readonly champion?: number;
}

export function Fighters({ battleId, inputs, champion }: FightersProps): ReactNode {
  const owners = useIndexed(["battle", battleId], (api) => api.battle(battleId))?.owners;
  return (
    <Panel title="Fighters">
      <ul className={styles.fighters}>
        {inputs.entrants.map(({ squad }, place) => (
          <li key={place}>
            <div>
              {squad.map((bot) => (
                <Link key={bot.id} href={`/bots/${bot.id}`}>
                  <BotPicture traits={bot} />#{bot.id}
                </Link>
              ))}
            </div>
            <small>Power {squad.map(({ generation }) => powerOf(generation)).join(" · ")}</small>
            {owners?.[place] && <PlayerName address={owners[place]} />}
            {champion === squad[0].id && <b>Champion on record</b>}
          </li>
        ))}
      </ul>
    </Panel>
  );
}
