import { getAddress, isAddress, zeroAddress } from "viem";
import * as client from "#client";
import { botNameOf, fullNameOf, moduleOf, powerOf } from "#rules";
import { writable } from "../painter.ts";
import { AND, leagueName, playerNames, type Sources, type Subject } from "./subject.ts";

const MOMENT = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short", timeZone: "UTC" });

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
  const short = client.shortAddress(address);
  const look: Subject["look"] = async (sources) => {
    const [name = short] = await playerNames(sources, [address]);
    const rank = await sources.ask<client.RankedPlayer>(`players/${address}`);
    const bots = await sources.ask<client.ApiPage<client.ApiBot>>(`bots?owner=${address}&limit=4`);
    const owned = client.counted(await client.countBotsOf(sources.connection, address), "bot");
    const facts = [owned, ...(rank ? [client.counted(rank.battlesWon, "title"), `Rank ${rank.rank}`] : [])];
    const record = rank
      ? `, has won ${client.counted(rank.battlesWon, "battle")}, and is number ${rank.rank} among players`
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

/** A cup that is won reads like one that is still being fought, so its link does not spoil it. */
function outlookOf(cup: client.Cup, stage: client.CupStageName): string {
  if (stage === "entering") return `Entries close on ${MOMENT.format(cup.closesAt * 1000)} UTC.`;
  return stage === "called-off" ? "It was called off." : "Entries have closed.";
}

export function cupSubject(id: number): Subject {
  const look: Subject["look"] = async (sources) => {
    const { connection } = sources;
    const [cup] = connection.deployment.cups ? await client.readCups(connection, [id]) : [];
    if (!cup) return undefined;
    const [host] = await playerNames(sources, [cup.host]);
    const kind = cup.places === 2 ? "Challenge" : "Cup";
    const title = cup.title.replace(/[\p{Cc}\p{Bidi_Control}\s]+/gu, " ").trim();
    const heading = writable(title);
    const [league, pot] = [leagueName(cup), client.potOf(cup)];
    const facts = [`${cup.entries.length} of ${cup.places} entered`, ...(pot > 0n ? [`${client.ether(pot)} pot`] : [])];
    const stage = client.cupStageOf(connection.deployment, cup, cup.seenAt).name;
    const format = cup.format === "own-bots" ? "with your own bots" : "with any build";
    return {
      title: title || `${kind} ${id}`,
      description: `${host} hosts a ${league} ${kind.toLowerCase()}, ${format}. ${facts.join(", ")}. ${outlookOf(cup, stage)}`,
      card: {
        kind: "portrait",
        subject: "cup",
        note: heading ? `${kind} ${id}, by ${host}` : `By ${host}`,
        heading: heading || `${kind} ${id}`,
        facts: [league, ...facts],
        company: cup.entries.map(({ entrant }) => entrant),
        vacancies: stage === "entering" ? cup.places - cup.entries.length : 0,
      },
    };
  };
  return { path: `cups/${id}`, title: `Cup ${id}`, look };
}
