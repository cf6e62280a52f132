import type { Address } from "viem";
import type { Card } from "#art";
import * as client from "#client";
import { fullNameOf, type Pair, weightOf } from "#rules";
import { leagueName, playerNames, type Preview, type Sources, type Subject } from "./subject.ts";

const PODIUM = 3;

type Places = Extract<Card, { kind: "podium" }>["places"];

async function playerPlaces<Entry extends { readonly owner: Address }>(
  sources: Sources,
  entries: readonly Entry[],
  noteOf: (entry: Entry) => string,
): Promise<Places> {
  const owners = entries.map(({ owner }) => owner);
  const names = await playerNames(sources, owners);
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
  const facts = [client.seasonName(ladder.season), client.counted(ladder.players, "player")] as const;
  return podiumPreview(`${leagueName(league)} ladder`, facts, places);
}

async function allTimePreview(
  sources: Sources,
  of: string,
  league: client.LeagueListing | undefined,
): Promise<Preview | undefined> {
  const query = `limit=${PODIUM}${league ? `&league=${league.id}` : ""}`;
  const facts = [`Best ${of}`, league ? `${leagueName(league)} league` : "All leagues"] as const;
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
    const listing = named ?? leagues.find((listed) => listed.open && client.isServed(listed)) ?? leagues[0];
    return listing && ladderPreview(sources, listing, season || undefined);
  };
  const query = new URLSearchParams({ of, ...(league && { league }), ...(season && { season }) });
  return { path: "hall-of-fame", query: query.toString(), title: of === "seasons" ? "Ladder" : "Hall of Fame", look };
}
