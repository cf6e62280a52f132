import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { type Bot, fighterOf, isFree } from "#client";
import {
  classic,
  classOf,
  type Entrant,
  forgeChoices,
  forgedCooldown,
  forgedGeneration,
  forgeProblem,
  heatAt,
  type League,
  type ModuleId,
  NEWBORN_BIT,
  type Parents,
  powerOf,
  type Traits,
} from "#rules";
import { takesEntries, useArena, useNow } from "../chain/arena.ts";
import { explainProblem } from "../chain/problems.ts";
import { sorted } from "../collection/sorting.ts";
import { cornerText } from "../odds/links.ts";
import { EchoOdds } from "../odds/Odds.tsx";
import { startingSoon, usePools } from "../odds/opposition.ts";
import { madeUpEntrant } from "../odds/rivals.ts";
import { useSimulation } from "../odds/useSimulation.ts";
import { weeksFrom } from "../odds/weeks.ts";
import { useChoices, wholeNumber } from "../site/choices.ts";
import { useSite } from "../site/site.ts";
import { ActionButton } from "../transactions/ActionButton.tsx";
import { forge } from "../transactions/actions.ts";
import { Button } from "../ui/Button.tsx";
import { Tabs } from "../ui/controls.tsx";
import { duration, ether, numbersOf } from "../ui/format.ts";
import { Dialog, Facts, Panel, Row } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import { ModulePicker } from "../ui/ModulePicker.tsx";
import { BotPicture } from "../ui/pictures.tsx";
import styles from "./Forge.module.css";

const DAY = 86_400;

interface BestButtonProps {
  readonly league: League;
  readonly leagueId: number;
  readonly name: string;
  readonly parents: Parents;
  /** With the new bot as its center. */
  readonly entrant: Entrant;
  readonly onFound: (modules: readonly ModuleId[]) => void;
}

interface SearchProps extends BestButtonProps {
  readonly onEnd: (problem?: string) => void;
}

/** It lives for one search, so that each press begins afresh. */
function Search({ league, leagueId, parents, entrant, onFound, onEnd }: SearchProps): ReactNode {
  const now = useNow();
  const [ticket] = useState(() => startingSoon(entrant, now));
  const key = classOf(ticket.squad);
  const pools = usePools(leagueId, [key]);
  const against = pools.data?.[key];
  const { answer, error } = useSimulation("bestBuild", against && { rules: league.rules, parents, ticket, against });
  const problem = !against && pools.error ? explainProblem(pools.error) : error;
  const finish = useEffectEvent(() => {
    if (answer) onFound(answer);
    onEnd(problem);
  });
  useEffect(() => {
    if (answer ?? problem) finish();
  }, [answer, problem]);
  return "Trying every build…";
}

function BestButton(props: BestButtonProps): ReactNode {
  const [{ isSearching, problem }, setState] = useState<{ isSearching?: boolean; problem?: string | undefined }>({});
  return (
    <>
      <Button size="small" aria-disabled={isSearching} onClick={() => setState({ isSearching: true })}>
        {isSearching ? <Search {...props} onEnd={(met) => setState({ problem: met })} /> : `Best for ${props.name}`}
      </Button>
      {problem && <Note tone="bad">{problem}</Note>}
    </>
  );
}

interface MeltProps {
  readonly parents: Parents<Bot>;
  readonly traits: Traits;
}

/** Nothing reaches the wallet before the player has seen what is destroyed. */
function Melt({ parents, traits }: MeltProps): ReactNode {
  const { deployment } = useSite();
  const { prices } = useArena();
  const now = useNow();
  const [asking, setAsking] = useState(false);
  const locked = parents.filter((bot) => !isFree(bot, now));
  const problem =
    locked.length > 0
      ? `${numbersOf(locked)} cannot be melted while entered, or while a result can still be disputed.`
      : forgeProblem(parents, traits.modules);
  return (
    <>
      {problem && <Note tone="warning">{problem}</Note>}
      <Button tone="primary" aria-disabled={!!problem} onClick={() => setAsking(!problem)}>
        {`Forge for ${ether(prices.forgePrice)}`}
      </Button>
      {asking && (
        <Dialog title="Destroy these three?" onClose={() => setAsking(false)}>
          <div className={styles.doomed}>
            {parents.map((bot) => (
              <figure key={bot.id}>
                <BotPicture traits={bot} />
                <figcaption>{`#${bot.id} · ${bot.wins}–${bot.losses}`}</figcaption>
              </figure>
            ))}
          </div>
          <p>
            <strong>{`${numbersOf(parents)} are destroyed for good,`}</strong>
            {` with their wins and their other modules. You get one new bot of generation ${traits.generation}, with no wins. This cannot be undone.`}
          </p>
          <ActionButton
            tone="primary"
            action={problem ?? forge(deployment, prices, parents, traits.modules)}
            cost={prices.forgePrice}
            onPress={() => setAsking(false)}
          >
            {`Destroy and forge for ${ether(prices.forgePrice)}`}
          </ActionButton>
        </Dialog>
      )}
    </>
  );
}

interface AnvilProps {
  readonly parents: Parents<Bot>;
  readonly modules: readonly ModuleId[];
  /** The bots that the player keeps. The strongest are the new one's wings in War. */
  readonly others: readonly Bot[];
}

export function Anvil({ parents, modules, others }: AnvilProps): ReactNode {
  const { parameters } = useSite().deployment;
  const [choices, choose] = useChoices();
  const now = useNow();
  const leagues = useArena().leagues.filter(takesEntries);
  const listing = leagues.find(({ id }) => id === wholeNumber(choices.get("league"))) ?? leagues[0];
  const league = listing?.league;

  const traits = { generation: forgedGeneration(parents), modules };
  const cooldown = forgedCooldown(parents, now, parameters);
  // It will be the youngest bot there is. A birth time that ticked would start the odds again every second.
  const newborn = {
    ...traits,
    id: NEWBORN_BIT - 1,
    bornAt: now - (now % DAY),
    heat: heatAt(cooldown, now, parameters),
  };
  const wings = sorted(others, "Strongest").slice(0, (league?.squadSize ?? 1) - 1);
  const squad = [newborn, ...wings.map((bot) => fighterOf(bot, now, parameters))];
  const entrant = league && madeUpEntrant(league, (seat) => squad[seat] ?? newborn);
  const [week, nextWeek] = league ? weeksFrom(league, now) : [];
  const build = (picked: readonly ModuleId[], undoable = false): void =>
    choose({ build: cornerText({ squad: [{ bot: { ...traits, modules: picked } }] }) }, { undoable });

  return (
    <Panel title="The new bot" aside={<small>{`from ${numbersOf(parents)}`}</small>}>
      <div className={styles.summary}>
        <div className={styles.portrait}>
          <BotPicture traits={traits} described />
        </div>
        <Facts
          facts={{
            Generation: traits.generation,
            Power: powerOf(traits.generation),
            Heat: newborn.heat,
            Ready: cooldown.readyAt > now ? `in ${duration(cooldown.readyAt - now)}` : "at once",
          }}
        />
      </div>
      {listing && league && entrant && (
        <>
          <Row>
            <Tabs
              label="League"
              options={leagues.map(({ id, name }) => ({ value: id, label: name }))}
              value={listing.id}
              onChange={(id) => choose({ league: id })}
            />
            <BestButton
              key={`${listing.id} ${numbersOf(parents)}`}
              league={league}
              leagueId={listing.id}
              name={listing.name}
              parents={parents}
              entrant={entrant}
              onFound={(best) => build(best, true)}
            />
          </Row>
          <div className={styles.odds}>
            <EchoOdds league={league} leagueId={listing.id} entrant={entrant} />
          </div>
          {week && nextWeek && (
            <small>{`The odds and the best build are for ${week.name} week. ${nextWeek.name} begins in ${duration(nextWeek.startsAt - now)}, and may favour other modules.`}</small>
          )}
          {league.squadSize > 1 && (
            <small>{`As center, with ${wings.length + 1 < league.squadSize ? "a copy of it in each wing that you have no bot for" : `${numbersOf(wings)} as wings`}.`}</small>
          )}
        </>
      )}
      <ModulePicker
        league={league ?? classic}
        modules={modules}
        offered={forgeChoices(parents).flat()}
        onChange={build}
      />
      <Melt parents={parents} traits={traits} />
    </Panel>
  );
}
