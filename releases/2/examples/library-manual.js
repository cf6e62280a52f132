import * as arena from "botarena/client";
import { classOf, leagueByRules, ticketOdds } from "botarena/rules";

const deployment = arena.parseDeployment(config.deployment);
const connection = { client: wallet, deployment };
await arena.send(wallet, arena.buyCall(deployment, 1));
const [bot] = await arena.readBotsOf(connection, wallet.account.address);

const { leagues, time } = await arena.readOverview(connection);
const squad = [arena.fighterOf(bot, time, deployment.parameters)];
const pool = await arena.readPool(connection, { league: 1, class: classOf(squad) });
const odds = ticketOdds(leagueByRules(leagues[1].rules), { squad, startedAt: time }, pool, { runs: 2000, seed: 1 });

await arena.send(wallet, arena.fightEchoesCall(deployment, { league: 1, squad: [bot.id] }));
console.log(odds.rate, (await arena.waitForResult(connection, bot.id)).status);
