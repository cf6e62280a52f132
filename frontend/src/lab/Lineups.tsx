import { type ReactNode, useMemo } from "react";
import {
  combosOf,
  describeEffect,
  type Fighter,
  type League,
  supplyOf,
  unitOf,
  warPercent,
  warRatingsOf,
} from "#rules";
import { useOwnBots } from "../collection/ownBots.tsx";
import { choose, useChoices } from "../site/choices.ts";
import { Button } from "../ui/Button.tsx";
import { Tabs } from "../ui/controls.tsx";
import { fullNamesOf, placeName, shownNameOf } from "../ui/format.ts";
import { Panel, Row, Stack } from "../ui/layout.tsx";
import { BotPicture } from "../ui/pictures.tsx";
import { CORNER_NAMES, withRealSquad } from "./bench.ts";
import { type LabBot, squadAt, type ToolProps } from "./field.ts";
import styles from "./Lineups.module.css";

const BEST_LINEUPS = 3;
const SOURCES = [
  { value: "mine", label: "Mine" },
  { value: "bench", label: "Bench" },
];

interface InLeague {
  readonly league: League;
}

function Rating({ of }: { readonly of: { readonly standardised: number } }): ReactNode {
  return <b className={styles.rating}>{of.standardised.toFixed(0)}</b>;
}

function Member({ league, bot, place }: InLeague & { readonly bot: LabBot; readonly place: number }): ReactNode {
  const { ability, kind } = unitOf(league, bot);
  const rating = warRatingsOf(league).rateBot(bot);
  return (
    <li className={styles.row}>
      <BotPicture traits={bot} size={48} />
      <p>
        <b>
          {placeName(place)} {shownNameOf(bot)}
        </b>
        <small>
          A {kind} with BWA {Math.round(rating.bwa).toLocaleString("en")}. {ability.name} (usage{" "}
          {warPercent(ability.usage)}): {describeEffect(ability)}.
        </small>
      </p>
      <Rating of={rating} />
    </li>
  );
}

function Lineup({ league, squad }: InLeague & { readonly squad: readonly Fighter[] }): ReactNode {
  const combos = combosOf(league, squad).map(({ name }) => name);
  return (
    <div className={styles.lineup}>
      {squad.map((bot, place) => (
        <BotPicture key={place} traits={bot} size={place === 0 ? 48 : 38} />
      ))}
      <small>{fullNamesOf(squad) + (combos.length > 0 ? ` · Combo: ${combos.join(", ")}` : "")}</small>
    </div>
  );
}

/** Only real bots are recommended, since nobody can enter a made-up one. */
function BestLineups({ league, field, corner, onChange }: ToolProps): ReactNode {
  const mine = useOwnBots();
  const choices = useChoices();
  const myBest = useMemo(() => warRatingsOf(league).bestSquads(mine, BEST_LINEUPS), [league, mine]);
  const ofMine = myBest.length > 0 && choices.get("lineups") !== "bench";
  const onBench: Fighter[] = field.bots.filter(({ real }) => real);
  const lineups = ofMine ? myBest : warRatingsOf(league).bestSquads(onBench, BEST_LINEUPS);
  return (
    <>
      <Row>
        <h3>{ofMine ? "Best lineups of your bots" : "Best lineups of the bench's real bots"}</h3>
        {myBest.length > 0 && (
          <Tabs
            label="Lineups of"
            options={SOURCES}
            value={ofMine ? "mine" : "bench"}
            onChange={(lineups) => choose({ lineups })}
          />
        )}
      </Row>
      {lineups.length === 0 && <small>Load three real bots, or sign in with three of your own.</small>}
      <Stack as="ol" gap={4}>
        {lineups.map((best, rank) => (
          <li key={rank} className={styles.row}>
            <Lineup league={league} squad={best.squad} />
            <Button
              size="small"
              aria-label={`Use ${fullNamesOf(best.squad)} in corner ${CORNER_NAMES[corner]}`}
              onClick={() => onChange(withRealSquad(field.bench, corner, best.squad))}
            >
              Use
            </Button>
            <Rating of={best} />
          </li>
        ))}
      </Stack>
    </>
  );
}

/** War ratings of one corner's squad, and the best squads that could take its place. */
export function Lineups(props: ToolProps): ReactNode {
  const { league } = props;
  const squad = squadAt(props.field, props.corner, league);
  const heat = squad.reduce((sum, bot) => sum + bot.heat, 0);
  const supply = heat > 0 ? ` This squad's heat of ${heat} leaves it ${warPercent(supplyOf(heat))} of its supply.` : "";
  return (
    <Panel title={`Ratings of ${CORNER_NAMES[props.corner]}`} aside={<small>A typical starter rates 100</small>}>
      <Stack as="ul" gap={4}>
        {squad.map((bot, place) => (
          <Member key={place} league={league} bot={bot} place={place} />
        ))}
        <li className={styles.row}>
          <Lineup league={league} squad={squad} />
          <b>Together</b>
          <Rating of={warRatingsOf(league).rateSquad(squad)} />
        </li>
      </Stack>
      <small>
        {`Ratings are of rested bots, and only the odds count heat.${supply}`} BWA is battle winning ability: a bot's
        attack on a typical starter, times its organisation.
      </small>
      <BestLineups {...props} />
    </Panel>
  );
}
