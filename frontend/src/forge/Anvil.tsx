import { type ReactNode, useState } from "react";
import { type Bot, fighterOf } from "#client";
import {
  botNameOf,
  classic,
  DAY_SECONDS,
  forgeChoices,
  forgedCooldown,
  forgedGeneration,
  heatAt,
  LAST_BOT_ID,
  type ModuleId,
  type Parents,
  powerOf,
} from "#rules";
import { hasOdds, leagueNamed, useArena, useNow } from "../chain/arena.ts";
import { sorted } from "../collection/sorting.ts";
import { botText } from "../odds/links.ts";
import { EchoOdds } from "../odds/Odds.tsx";
import { madeUpEntrant } from "../odds/rivals.ts";
import { weeksFrom } from "../odds/weeks.ts";
import { choose, useChoices } from "../site/choices.ts";
import { useSite } from "../site/site.ts";
import { Button } from "../ui/Button.tsx";
import { Tabs } from "../ui/controls.tsx";
import { duration, fullNamesOf } from "../ui/format.ts";
import { Facts, Grid, Panel, Row } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import { ModulePicker } from "../ui/ModulePicker.tsx";
import { BotPicture } from "../ui/pictures.tsx";
import { shortfallOf, wantedBuild } from "./draft.ts";
import styles from "./Forge.module.css";
import { Melt } from "./Melt.tsx";
import { Search } from "./Search.tsx";

interface AnvilProps {
  readonly parents: Parents<Bot>;
  readonly modules: readonly ModuleId[];
  /** The bots that the player keeps. The strongest are the new one's wings in War. */
  readonly others: readonly Bot[];
}

export function Anvil({ parents, modules, others }: AnvilProps): ReactNode {
  const { parameters } = useSite().deployment;
  const choices = useChoices();
  const now = useNow();
  const leagues = useArena().leagues.filter(hasOdds);
  const listing = leagueNamed(choices.get("league"), leagues) ?? leagues[0];
  const league = listing?.league;
  // A search is for one league and three parents, and ends when they change.
  const subject = `${listing?.id} ${fullNamesOf(parents)}`;
  const [search, setSearch] = useState<{ readonly of?: string; readonly problem?: string | undefined }>({});
  const isSearching = search.of === subject;
  if (search.of && !isSearching) setSearch({});

  const traits = { generation: forgedGeneration(parents), modules };
  const cooldown = forgedCooldown(parents, now, parameters);
  // It will be the youngest bot there is. A birth time that ticked would start the odds again every second.
  const newborn = {
    ...traits,
    id: LAST_BOT_ID,
    bornAt: now - (now % DAY_SECONDS),
    heat: heatAt(cooldown, now, parameters),
  };
  const wings = sorted(others, "Strongest").slice(0, (league?.squadSize ?? 1) - 1);
  const squad = [newborn, ...wings.map((bot) => fighterOf(bot, now, parameters))];
  const entrant = league && madeUpEntrant(league, (seat) => squad[seat] ?? newborn);
  const [week, nextWeek] = league ? weeksFrom(league, now) : [];
  const build = (picked: readonly ModuleId[], undoable = false): void =>
    choose({ build: botText({ bot: { ...traits, modules: picked } }) }, { undoable });

  const shortfall = shortfallOf(wantedBuild(choices), traits);

  return (
    <Panel title="The new bot" aside={<small>{`${botNameOf(traits)}, from ${fullNamesOf(parents)}`}</small>}>
      {shortfall && (
        <Note tone="warning">
          <strong>This is not the build that you had.</strong> {shortfall}
        </Note>
      )}
      <Grid columns={2} gap={12} align="center">
        <div className={styles.portrait}>
          <BotPicture traits={traits} described />
        </div>
        <Facts
          facts={{
            Generation: traits.generation,
            Power: powerOf(traits.generation),
            Heat: newborn.heat,
            "Can fight": cooldown.readyAt > now ? `in ${duration(cooldown.readyAt - now)}` : "at once",
          }}
        />
      </Grid>
      {listing && league && entrant && (
        <>
          <Row>
            <Tabs
              label="League"
              options={leagues.map(({ id, name }) => ({ value: id, label: name }))}
              value={listing.id}
              onChange={(id) => choose({ league: id })}
            />
            <Button size="small" aria-disabled={isSearching} onClick={() => setSearch({ of: subject })}>
              {isSearching ? (
                <Search
                  {...{ league, parents, entrant }}
                  leagueId={listing.id}
                  onFound={(best) => build(best, true)}
                  onEnd={(problem) => setSearch({ problem })}
                />
              ) : (
                `Best for ${listing.name}`
              )}
            </Button>
            {search.problem && <Note tone="bad">{search.problem}</Note>}
          </Row>
          <div className={styles.odds}>
            <EchoOdds league={league} leagueId={listing.id} entrant={entrant} />
          </div>
          {week && nextWeek && (
            <small>{`The odds and the best build are for ${week.name} week. ${nextWeek.name} begins in ${duration(nextWeek.startsAt - now)}, and may favour other modules.`}</small>
          )}
          {league.squadSize > 1 && (
            <small>{`As center, with ${wings.length + 1 < league.squadSize ? "a copy of it in each wing that you have no bot for" : `${fullNamesOf(wings)} as wings`}.`}</small>
          )}
        </>
      )}
      <ModulePicker
        league={league ?? classic}
        modules={modules}
        offered={forgeChoices(parents).flat()}
        onChange={build}
      />
      <Melt parents={parents} traits={traits} isSearching={isSearching} />
    </Panel>
  );
}
