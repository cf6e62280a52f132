// Recomputes a battle of the arena that a site serves: node check-battle.ts http://127.0.0.1:3000 1
import { parseDeployment, readBattleInputs, readBattles, readOverview } from "botarena/client";
import { leagueByRules, luckOf, playBracket } from "botarena/rules";
import { createPublicClient, http } from "viem";

const [site = "http://127.0.0.1:3000", id = "1"] = process.argv.slice(2);
const configUrl = `${site.replace(/\/$/, "")}/config.json`;
const config = (await (await fetch(configUrl)).json()) as { deployment: unknown; rpcUrl: string };
// "/rpc" is the site's own endpoint, also where a proxy puts the site under a path.
const rpcUrl = new URL(config.rpcUrl === "/rpc" ? "rpc" : config.rpcUrl, configUrl).href;
const connection = {
  client: createPublicClient({ transport: http(rpcUrl) }),
  deployment: parseDeployment(config.deployment),
};

const [battle] = await readBattles(connection, [Number(id)]);
if (!battle?.seed || !battle.result) throw new Error(`Battle ${id} has no result.`);
const { leagues } = await readOverview(connection);
const league = leagueByRules(leagues[battle.league]?.rules ?? "");
if (!league) throw new Error("This version does not know the battle's league.");

const bracket = playBracket(league, await readBattleInputs(connection, battle), luckOf(battle.seed));
const isRight = bracket.verdict === battle.result.verdict;
// A wild bot, made from the seed to fill a place, has no number.
const champion = battle.tickets[bracket.champion];
console.log(`${champion ? `Bot #${champion}` : "A wild bot"} won. The record is ${isRight ? "right" : "wrong"}.`);
