import type { ReactNode } from "react";
import type { Address } from "viem";
import type { Bot } from "#client";
import { findParents, forgedGeneration, fullNameOf, isGauntlet, type League, type Traits } from "#rules";
import { takesEntries, useArenaQuery } from "../chain/arena.ts";
import { useGarage } from "../chain/bots.ts";
import { sorted } from "../collection/sorting.ts";
import { useBotsWhere } from "../collection/useBotsWhere.ts";
import { fightLink, forgeLink } from "../odds/links.ts";
import { useSpoilers } from "../results/useOwnBattles.ts";
import { useSite } from "../site/site.ts";
import { ButtonLink } from "../ui/Button.tsx";
import { numbersOf } from "../ui/format.ts";
import { Pager } from "../ui/Pager.tsx";
import { BotPicture } from "../ui/pictures.tsx";
import { usePlayer } from "../wallet/player.tsx";
import { squadAt, type ToolProps } from "./field.ts";
import faces from "./Face.module.css";
import styles from "./mine.module.css";

const PAGE = 10;
const NO_BOTS: readonly Bot[] = [];

interface WithMyBotsProps {
  readonly children: (bots: readonly Bot[]) => ReactNode;
}

function WithBotsOf({ player, children }: WithMyBotsProps & { readonly player: Address }): ReactNode {
  const bots = useGarage(player).data?.bots ?? NO_BOTS;
  const { hidesBot } = useSpoilers();
  return children(useBotsWhere(bots, (bot) => !hidesBot(bot)));
}

/** The Lab works without a wallet or a chain, and then the player has no bots. */
export function WithMyBots({ children }: WithMyBotsProps): ReactNode {
  const player = usePlayer();
  const arena = useArenaQuery().data;
  return player && arena ? <WithBotsOf player={player}>{children}</WithBotsOf> : children(NO_BOTS);
}

interface MyBotsProps {
  readonly seated: number | undefined;
  readonly onPick: (id: number) => void;
}

export function MyBots({ seated, onPick }: MyBotsProps): ReactNode {
  const shelf = (page: readonly Bot[]): ReactNode => (
    <div className={styles.shelf} role="group" aria-label="Your bots">
      {page.map((bot) => (
        <button
          key={bot.id}
          type="button"
          className={faces.face}
          title={fullNameOf(bot)}
          aria-pressed={bot.id === seated}
          onClick={() => onPick(bot.id)}
        >
          <BotPicture traits={bot} />
          {`#${bot.id}`}
        </button>
      ))}
    </div>
  );
  return (
    <WithMyBots>
      {(bots) =>
        bots.length > 0 && (
          <>
            <h3>Your bots</h3>
            <Pager items={sorted(bots, "Strongest")} size={PAGE}>
              {shelf}
            </Pager>
          </>
        )
      }
    </WithMyBots>
  );
}

interface ToFightProps extends Omit<ToolProps, "onChange"> {
  readonly league: League;
}

/** Carries a corner over to Fight: its bots if they are the player's own, and its tactics in any case. */
export function ToFight({ league, field, corner }: ToFightProps): ReactNode {
  const listing = useArenaQuery().data?.leagues.find((other) => other.league === league && takesEntries(other));
  if (!listing) return null;
  const squad = squadAt(field, corner, league);
  const ids = squad.map(({ id }) => id);
  const tactics = isGauntlet(league) ? field.bench.tactics[corner] : undefined;

  const link = (mine: readonly Bot[]): ReactNode => {
    if (squad.every(({ id, real }) => real && mine.some((bot) => bot.id === id))) {
      return <ButtonLink href={fightLink(listing.id, ids, tactics)}>{`Fight with ${numbersOf(squad)}`}</ButtonLink>;
    }
    if (tactics === undefined) return null;
    return <ButtonLink href={fightLink(listing.id, [], tactics)}>Fight with these tactics</ButtonLink>;
  };
  return <WithMyBots>{link}</WithMyBots>;
}

/** Opens a build in the Forge, if three of the player's bots have its parts. The weakest are tried first. */
export function ToForge({ league, build }: { readonly league: League; readonly build: Traits }): ReactNode {
  const hasForge = useSite().can.forge;
  const listing = useArenaQuery().data?.leagues.find((other) => other.league === league && takesEntries(other));
  if (!hasForge || !listing) return null;

  const link = (mine: readonly Bot[]): ReactNode => {
    const spare = sorted(mine, "Strongest")
      .reverse()
      .filter(({ entered }) => !entered);
    const goodEnough = spare.filter((bot) => forgedGeneration([bot, bot, bot]) <= build.generation);
    const parents = findParents(goodEnough, build.modules) ?? findParents(spare, build.modules);
    if (!parents) return null;
    const generation = forgedGeneration(parents);
    return (
      <ButtonLink size="small" href={forgeLink(listing.id, parents, build)}>
        {`Open in the Forge${generation === build.generation ? "" : `, as generation ${generation}`}`}
      </ButtonLink>
    );
  };
  return <WithMyBots>{link}</WithMyBots>;
}
