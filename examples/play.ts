// Buys a starter, has it fight echoes, and checks the result: ARENA_PRIVATE_KEY=0x… node play.ts SITE RPC
import * as arena from "botarena/client";
import { defaultTactics, leagueByRules, luckOf, playBracket } from "botarena/rules";
import { BaseError, createWalletClient, type Hex, http } from "viem";
import { privateKeyToAccount } from "viem/accounts";

async function play([site = "", rpc = ""]: string[], key = ""): Promise<void> {
  if (![site, rpc].every((url) => /^https?:\/\//.test(url))) throw new Error("Give two URLs: play.ts SITE RPC");
  if (!/^0x[\da-f]{64}$/i.test(key)) throw new Error("Set ARENA_PRIVATE_KEY to a funded key: 0x and 64 hex digits.");
  const config = await fetch(`${site.replace(/\/$/, "")}/config.json`)
    .then((response) => response.json() as Promise<{ deployment?: unknown }>)
    .catch(() => Promise.reject(new Error(`No arena's site answers at ${site}.`)));
  const record = arena.parseDeployment(config.deployment);
  const account = privateKeyToAccount(key as Hex);
  const wallet = createWalletClient({ account, transport: http(rpc), pollingInterval: 500 });
  const chainId = await wallet.getChainId().catch(() => undefined);
  if (chainId !== record.chainId) throw new Error(`RPC must be a running node of chain ${record.chainId}.`);
  const connection = { client: wallet, deployment: record };
  const deployment = arena.atPrices(record, (await arena.readPrices(connection)).inForce);

  const { leagues } = await arena.readOverview(connection);
  const listing = leagues.find(({ open, rules }) => open && leagueByRules(rules)?.squadSize === 1);
  const league = leagueByRules(listing?.rules ?? "");
  if (!listing || !league || !arena.abilitiesOf(record).fightEchoes)
    throw new Error("This arena has no echoes for a single bot to fight.");

  const bought = await arena.send(wallet, arena.buyCall(deployment, 1));
  const [bot] = await arena.readBotsOf({ ...connection, blockNumber: bought.blockNumber }, account.address);
  if (!bot) throw new Error("The purchase gave no bot.");
  const entry = { league: listing.id, squad: [bot.id], tactics: defaultTactics(league) };
  const entered = await arena.send(wallet, arena.fightEchoesCall(deployment, entry));
  console.log(`Bought bot #${bot.id}, and entered it in ${league.name}. Waiting for a keeper…`);
  const outcome = await arena.waitForResult(connection, bot.id, { fromBlock: entered.blockNumber });
  if (outcome.status !== "decided") throw new Error(`The ticket never fought (${outcome.status}), and is refunded.`);

  // Nothing is taken on the keeper's word: the rivals are drawn again, and every bout is fought again.
  const { battle, won, reward } = outcome;
  const requests = arena.isEchoBattle(battle) ? [{ battle, rules: league, seed: battle.seed }] : [];
  const [draw] = await arena.drawEchoBattles(connection, requests);
  if (!draw || playBracket(league, draw.inputs, luckOf(battle.seed)).verdict !== battle.result.verdict)
    throw new Error(`The record of battle ${battle.id} is wrong. Dispute it on the site.`);
  console.log(`Battle ${battle.id}: bot #${bot.id} ${won ? `won bot #${reward}` : "lost"}. The result is verified.`);
}

await play(process.argv.slice(2), process.env.ARENA_PRIVATE_KEY).catch((error: Error) => {
  const refusal = arena.contractErrorOf(error);
  const problem = error instanceof BaseError ? error.details || error.shortMessage : error.message;
  console.error(`error: ${refusal ? arena.explainContractError(refusal) : problem}`);
  process.exitCode = 1;
});
