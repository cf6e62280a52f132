// The player's own bots in the Lab, and the ways from the bench to Fight and the Forge.
import type { ReactNode } from "react";
import { findParents, forgedGeneration, isGauntlet, type League, type Traits } from "#rules";
import { type ArenaLeague, takesEntries, useArenaQuery } from "../chain/arena.ts";
import { SquadNames } from "../collection/BotCard.tsx";
import { BotPicker } from "../collection/BotPicker.tsx";
import { useOwnBots } from "../collection/ownBots.tsx";
import { sorted } from "../collection/sorting.ts";
import { fightLink, forgeLink } from "../odds/links.ts";
import { useSite } from "../site/site.ts";
import { ButtonLink } from "../ui/Button.tsx";
import { type LabBot, squadAt, type ToolProps } from "./field.ts";

export function MyBots({
  seated,
  onPick,
}: {
  readonly seated: LabBot;
  readonly onPick: (id: number) => void;
}): ReactNode {
  const mine = useOwnBots();
  if (mine.length === 0) return null;
  return (
    <>
      <h3>Your bots</h3>
      <BotPicker bots={sorted(mine, "Strongest")} picked={seated.real ? [seated.id] : []} onPick={onPick} />
    </>
  );
}

function useOpenListing(league: League): ArenaLeague | undefined {
  return useArenaQuery().data?.leagues.find((listing) => listing.league === league && takesEntries(listing));
}

/** Carries a corner over to Fight: its bots if they are the player's own, and its tactics in any case. */
export function ToFight({ league, field, corner }: Omit<ToolProps, "onChange">): ReactNode {
  const listing = useOpenListing(league);
  const mine = useOwnBots();
  if (!listing) return null;
  const squad = squadAt(field, corner, league);
  const tactics = isGauntlet(league) ? field.bench.tactics[corner] : undefined;
  if (squad.every(({ id, real }) => real && mine.some((bot) => bot.id === id))) {
    return (
      <ButtonLink href={fightLink(listing.id, squad, tactics)}>
        <span>
          Fight with <SquadNames squad={squad} />
        </span>
      </ButtonLink>
    );
  }
  if (tactics === undefined) return null;
  return <ButtonLink href={fightLink(listing.id, [], tactics)}>Fight with these tactics</ButtonLink>;
}

/** Opens a build in the Forge, if three of the player's bots have its parts. The weakest are tried first. */
export function ToForge({ league, build }: { readonly league: League; readonly build: Traits }): ReactNode {
  const hasForge = useSite().can.forge;
  const listing = useOpenListing(league);
  const spare = sorted(useOwnBots(), "Strongest")
    .reverse()
    .filter(({ entered }) => !entered);
  const goodEnough = spare.filter((bot) => forgedGeneration([bot, bot, bot]) <= build.generation);
  const parents = findParents(goodEnough, build.modules) ?? findParents(spare, build.modules);
  if (!hasForge || !listing || !parents) return null;
  const generation = forgedGeneration(parents);
  return (
    <ButtonLink size="small" href={forgeLink(listing.id, parents, build)}>
      {`Open in the Forge${generation === build.generation ? "" : `, as generation ${generation}`}`}
    </ButtonLink>
  );
}
