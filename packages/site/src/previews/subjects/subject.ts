// What a link says of itself. The store is asked first, and the chain for what the store cannot tell.
import { type Address, getAddress } from "viem";
import type { Card } from "#art";
import { type Connection, type LeagueListing, nameOfOwnLeague, readNicknames } from "#client";
import { botNameOf, leagueByRules, playerNameOf, traitsOf } from "#rules";

export interface Preview {
  readonly title: string;
  readonly description: string;
  readonly card: Card;
}

export interface Sources {
  readonly connection: Connection;
  /** The API's answer for a path under /api. Nothing, if it has none or its store is down. */
  readonly ask: <Body>(path: string) => Promise<Body | undefined>;
}

export interface Subject {
  /** The one spelling of its link: a path under the site's root, and the part of the query that matters. */
  readonly path: string;
  readonly query?: string;
  /** What to call it while nothing can be looked up. */
  readonly title: string;
  /** Nothing, if there is no such thing. */
  readonly look: (sources: Sources) => Promise<Preview | undefined>;
}

export const AND = new Intl.ListFormat("en-GB");
const POSTER_GENES = [0x1510_0051, 0x2123_3102, 0x3035_2243, 0x0441_1434];

export function leagueName({ rules }: Pick<LeagueListing, "rules">): string {
  // What an unknown Referee calls itself is not repeated.
  return leagueByRules(rules)?.name ?? (rules.startsWith("unverified") ? "Unknown" : nameOfOwnLeague({ rules }));
}

/** Each one's nickname, unless it is hidden, or else the generated name. */
export async function playerNames({ connection }: Sources, players: readonly Address[]): Promise<string[]> {
  const nicknames = await readNicknames(connection, players);
  return players.map((player) => nicknames.get(getAddress(player)) ?? playerNameOf(player));
}

export const HOME_PREVIEW: Preview = {
  title: "Botarena",
  description: "Four bots enter, and the champion wins a new one. Every result can be checked.",
  card: {
    kind: "lineup",
    heading: "Four bots enter",
    facts: ["The champion wins a new one", "Every result can be checked"],
    entrants: POSTER_GENES.map(traitsOf).map((bot) => {
      return { squad: [bot], name: botNameOf(bot), note: `Generation ${bot.generation}` };
    }),
  },
};

export const HOME: Subject = { path: "", title: HOME_PREVIEW.title, look: () => Promise.resolve(HOME_PREVIEW) };
