// What each kind of link says of itself. The store is asked first, and the chain for what the store cannot tell.
import { type Address, getAddress, isAddress, zeroAddress } from "viem";
import type { Card } from "#art";
import * as client from "#client";
import {
  botIdOf,
  botNameOf,
  type Entrant,
  FOURSOME,
  fullNameOf,
  isWild,
  leagueByRules,
  moduleOf,
  type Pair,
  playerNameOf,
  powerOf,
  traitsOf,
  weightOf,
} from "#rules";

export interface Preview {
  readonly title: string;
  readonly description: string;
  readonly card: Card;
}

export interface Sources {
  readonly connection: client.Connection;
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

const MONTH = new Intl.DateTimeFormat("en", { month: "long", year: "numeric", timeZone: "UTC" });
const AND = new Intl.ListFormat("en-GB");
const PODIUM = 3;
const POSTER_GENES = [0x1510_0051, 0x2123_3102, 0x3035_2243, 0x0441_1434];

function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function leagueName(rules = ""): string {
  // What an unknown Referee calls itself is not repeated.
  return leagueByRules(rules)?.name ?? "Unknown";
}

function playerNames(_sources: Sources, players: readonly Address[]): Promise<string[]> {
  return Promise.resolve(players.map(playerNameOf));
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

/** All that a battle's preview is made from. It holds nothing of the result, so it cannot spoil it. */
interface Lineup {
  readonly rules: string | undefined;
  /** In the order of entry. Only the ticket, until an echo battle's rivals are drawn. */
  readonly entrants: readonly Entrant[];
  readonly isEcho: boolean;
}

async function lineupOf({ connection, ask }: Sources, id: number): Promise<Lineup | undefined> {
  const stored = await ask<client.ApiBattle>(`battles/${id}`);
  if (stored) {
    const { rules, inputs, echo } = stored;
    return { rules, entrants: inputs?.entrants ?? (echo ? [echo.ticket] : []), isEcho: echo !== null };
  }
  const [battle] = await client.readBattles(connection, [id]);
  if (!battle) return undefined;
  const { leagues } = await client.readOverview(connection);
  const inputs = battle.entrants.length === 0 ? await client.readBattleInputs(connection, battle) : battle.inputs;
  const entrants = inputs?.entrants ?? battle.entrants;
  return { rules: leagues[battle.league]?.rules, entrants, isEcho: client.isEchoBattle(battle) };
}

function battlePreview(id: number, { rules, entrants, isEcho }: Lineup): Preview {
  const league = leagueName(rules);
  const [first, ...rivals] = entrants.map(({ squad }) => fullNameOf(squad[0]));
  const seats = Array.from({ length: FOURSOME }, (_, seat) => {
    const squad = entrants[seat]?.squad;
    if (!squad) return { squad: [], name: "A rival", note: "Not drawn yet" };
    const number = `${isEcho && seat > 0 ? "Echo of " : ""}#${botIdOf(squad[0])}`;
    return { squad, name: botNameOf(squad[0]), note: isWild(squad[0]) ? "Wild" : number };
  });
  return {
    title: `Battle ${id} in ${league}`,
    description: `${first} meets ${AND.format(rivals) || "three rivals who are not drawn yet"}. Watch to see how it ends.`,
    card: {
      kind: "lineup",
      heading: `Battle ${id}`,
      facts: [`${league} league`, isEcho ? "Against echoes" : "Four players"],
      entrants: seats,
    },
  };
}

export function battleSubject(id: number): Subject {
  const look: Subject["look"] = async (sources) => {
    const lineup = await lineupOf(sources, id);
    return lineup && battlePreview(id, lineup);
  };
  return { path: `battles/${id}`, title: `Battle ${id}`, look };
}

async function botOf({ connection, ask }: Sources, id: number): Promise<client.Bot | undefined> {
  const stored = await ask<client.ApiBot>(`bots/${id}`);
  if (stored || id > (await client.readOverview(connection)).botCount) return stored;
  return (await client.readBots(connection, [id]))[0];
}

export function botSubject(id: number): Subject {
  const look: Subject["look"] = async (sources) => {
    const bot = await botOf(sources, id);
    if (!bot) return undefined;
    const { generation, modules, wins, losses, owner } = bot;
    const [holder] = owner === zeroAddress ? [] : await playerNames(sources, [owner]);
    const record = wins + losses === 0 ? "No bouts yet" : `Won ${wins}, lost ${losses}`;
    const whose = holder ? `${holder}'s generation ${generation} bot` : `A generation ${generation} bot that is gone`;
    return {
      title: fullNameOf(bot),
      description: `${whose}, with ${AND.format(modules.map((module) => moduleOf(module).name))}. ${record}.`,
      card: {
        kind: "portrait",
        subject: { generation, modules },
        note: `Bot #${id}`,
        heading: botNameOf(bot),
        facts: [`Gen ${generation}`, `Power ${powerOf(generation)}`, record],
        company: [],
      },
    };
  };
  return { path: `bots/${id}`, title: `Bot #${id}`, look };
}

export function playerSubject(given: string): Subject | undefined {
  if (!isAddress(given, { strict: false })) return undefined;
  const address = getAddress(given);
  // A name is the player's own claim, so the address goes with it.
  const short = `${address.slice(0, 6)}…${address.slice(-4)}`;
  const look: Subject["look"] = async (sources) => {
    const [name = short] = await playerNames(sources, [address]);
    const rank = await sources.ask<client.RankedPlayer>(`players/${address}`);
    const bots = await sources.ask<client.ApiPage<client.ApiBot>>(`bots?owner=${address}&limit=4`);
    const owned = counted(await client.countBotsOf(sources.connection, address), "bot");
    const facts = [owned, ...(rank ? [counted(rank.battlesWon, "title"), `Rank ${rank.rank}`] : [])];
    const record = rank
      ? `, has won ${counted(rank.battlesWon, "battle")}, and is number ${rank.rank} among players`
      : "";
    const company = bots?.items.map(({ generation, modules }) => ({ generation, modules })) ?? [];
    return {
      title: name,
      description: `${name} (${short}) has ${owned} in Botarena${record}.`,
      card: { kind: "portrait", subject: address, note: short, heading: name, facts, company },
    };
  };
  return { path: `players/${address}`, title: `Player ${short}`, look };
}

type Places = Extract<Card, { kind: "podium" }>["places"];

async function playerPlaces<Entry extends { readonly owner: Address }>(
  sources: Sources,
  entries: readonly Entry[],
  noteOf: (entry: Entry) => string,
): Promise<Places> {
  const names = await playerNames(
    sources,
    entries.map(({ owner }) => owner),
  );
  return entries.map((entry, at) => ({ face: entry.owner, name: names[at] ?? "", note: noteOf(entry) }));
}

function podiumPreview(heading: string, facts: Pair<string>, places: Places): Preview {
  const standings = places.map(({ name, note }, at) => `${at + 1}. ${name} (${note}).`);
  return {
    title: `${heading}: ${facts[0]}`,
    description: `${facts[1]}. ${standings.join(" ") || "Nobody is listed here."}`,
    card: { kind: "podium", heading, facts, places },
  };
}

async function ladderPreview(
  sources: Sources,
  league: client.LeagueListing,
  season = "current",
): Promise<Preview | undefined> {
  const ladder = await sources.ask<client.ApiLadder>(`seasons/${season}?league=${league.id}&limit=${PODIUM}`);
  if (!ladder) return undefined;
  const places = await playerPlaces(sources, ladder.items, ({ tier, rating }) => `${tier}, ${rating}`);
  const facts = [MONTH.format(ladder.season.startsAt * 1000), counted(ladder.players, "player")] as const;
  return podiumPreview(`${leagueName(league.rules)} ladder`, facts, places);
}

async function allTimePreview(
  sources: Sources,
  of: string,
  league: client.LeagueListing | undefined,
): Promise<Preview | undefined> {
  const query = `limit=${PODIUM}${league ? `&league=${league.id}` : ""}`;
  const facts = [`Best ${of}`, league ? `${leagueName(league.rules)} league` : "All leagues"] as const;
  if (of === "players") {
    const players = await sources.ask<client.ApiPage<client.RankedPlayer>>(`players?${query}`);
    const noteOf = (player: client.RankedPlayer): string => `Weight ${weightOf(player)}`;
    return players && podiumPreview("Hall of Fame", facts, await playerPlaces(sources, players.items, noteOf));
  }
  const bots = await sources.ask<client.ApiPage<client.RankedBot>>(`hall-of-fame?fought=true&${query}`);
  const places = bots?.items.map((bot) => ({ face: bot, name: fullNameOf(bot), note: `Weight ${weightOf(bot)}` }));
  return places && podiumPreview("Hall of Fame", facts, places);
}

/** A season's ladder, or a ranking of all time. The query is the page's own. */
export function rankingSubject({
  of: kind,
  league,
  season,
}: Readonly<Record<string, string | undefined>>): Subject | undefined {
  const of = ["players", "seasons"].find((known) => known === kind) ?? "bots";
  if ((league && !/^\d{1,3}$/.test(league)) || (season && !/^\d{4}-\d\d$/.test(season))) return undefined;
  const look: Subject["look"] = async (sources) => {
    const { leagues } = await client.readOverview(sources.connection);
    const named = league ? leagues[Number(league)] : undefined;
    if (league && !named) return undefined;
    if (of !== "seasons") return allTimePreview(sources, of, named);
    const listing = named ?? leagues.find(({ open, rules }) => open && leagueByRules(rules)) ?? leagues[0];
    return listing && ladderPreview(sources, listing, season || undefined);
  };
  const query = new URLSearchParams({ of, ...(league && { league }), ...(season && { season }) });
  return { path: "hall-of-fame", query: query.toString(), title: of === "seasons" ? "Ladder" : "Hall of Fame", look };
}
