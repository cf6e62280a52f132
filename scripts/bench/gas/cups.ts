import { type Address, concat, type Hex, parseEther, slice } from "viem";
import {
  type Cup,
  cupsCall,
  type CupTerms,
  cupTermsOf,
  type Deployment,
  enterCupCall,
  hostCupCall,
  hostedCupId,
  linkKeyOf,
  type Opening,
  openingOf,
  readCup,
  type SealedEntry,
  sealOf,
  secretOf,
  signPass,
  timelockRoundOf,
  timeOfRound,
  withdrawCupCreditCall,
} from "#client";
import { advanceCup, keeperWallet, passUntil } from "#local";
import * as rules from "#rules";
import { account, type BenchChain, HOUR, startBenchChain } from "./chain.ts";

const CUPS = 20;
/** Apart from the accounts that the battles use. */
const FIRST_ACCOUNT = 1_000_000;

/** All the gas of one cup with stakes, from its creation until the champion and the keeper are paid: the mean of 20. */
export interface CupGas {
  /** A challenge by link, whose host enters as it is made. */
  readonly cup2: number;
  readonly cup16: number;
}

/** An entry with noise for a ciphertext, which costs the same gas, and saves a pairing. Its secret opens it. */
export function entryWithoutTimelock(
  deployment: Deployment,
  cup: CupTerms & { readonly id?: number },
  entrant: Address,
  opening: Opening,
): SealedEntry {
  const seal = sealOf(deployment, cup.id ?? 0, entrant, opening);
  const ciphertext = concat([0, 1, 2, 3, 4].map((word) => rules.hashWords(seal, word)));
  return { seal, round: timelockRoundOf(deployment, cup), ciphertext, pass: "0x", secret: secretOf(opening) };
}

/** Builds like a reward's, on the default tactics. */
export function seededOpening(league: rules.League, generation: number, seed: Hex): Opening {
  const genesAt = (place: number): number => {
    const modules = rules.takeRewardModules(new rules.Digits(rules.hashWords(seed, place)));
    return place < league.squadSize ? rules.genesOf({ generation, modules }) : 0;
  };
  return {
    squad: [genesAt(0), genesAt(1), genesAt(2)],
    tactics: rules.defaultTactics(league),
    salt: slice(seed, 0, 16),
  };
}

async function playCup(chain: BenchChain, league: rules.League, places: number, number: number): Promise<number> {
  const { deployment } = chain;
  let gas = 0;
  const send: BenchChain["send"] = async (from, call) => {
    const receipt = await chain.send(from, call);
    gas += Number(receipt.gasUsed);
    return receipt;
  };
  const linkSecret = places === 2 ? rules.hashWords(number).slice(2, 34) : undefined;
  const terms = cupTermsOf(deployment, {
    league: league.key,
    title: "The Friday evening cup",
    places,
    closesAt: chain.now() + HOUR,
    stake: parseEther("0.001"),
    linkKey: linkSecret === undefined ? undefined : linkKeyOf(linkSecret),
  });
  const secrets: Hex[] = [];
  const seal = (cup: CupTerms | Cup, entrant: Address): SealedEntry => {
    const opening = seededOpening(league, terms.generation, rules.hashWords(number, secrets.length));
    secrets.push(secretOf(opening));
    return entryWithoutTimelock(deployment, cup, entrant, opening);
  };

  const host = await account(chain, FIRST_ACCOUNT);
  const hosted = await send(host, hostCupCall(deployment, terms, linkSecret ? seal(terms, host) : undefined));
  const cup = await readCup(chain.connection, hostedCupId(deployment, hosted));
  while (secrets.length < places) {
    const entrant = await account(chain, FIRST_ACCOUNT + 1 + secrets.length);
    const pass = linkSecret ? await signPass(deployment, cup.id, entrant, linkSecret) : "0x";
    await send(entrant, enterCupCall(deployment, cup, { ...seal(cup, entrant), pass }));
  }

  const keeper = await keeperWallet(chain, "keeper");
  const openings = secrets.map((secret, entry) => ({ entry, ...openingOf(secret) }));
  await passUntil(chain, timeOfRound(deployment.drand, cup.timelockRound));
  await send(keeper, cupsCall(deployment, "open", [cup.id, "0x", openings]));
  const { champion } = await advanceCup({ ...chain, send }, cup.id);
  if (!champion) throw new Error(`Cup ${cup.id} has no champion.`);
  await send(champion, withdrawCupCreditCall(deployment, champion));
  await send(keeper, withdrawCupCreditCall(deployment, keeper.account.address));
  return gas;
}

async function measureLeague(chain: BenchChain, league: rules.League): Promise<CupGas> {
  const meanOf = async (places: number): Promise<number> => {
    let total = 0;
    for (let number = 0; number < CUPS; number++) total += await playCup(chain, league, places, number);
    return Math.ceil(total / CUPS);
  };
  return { cup2: await meanOf(2), cup16: await meanOf(16) };
}

/** Every league's figures, by its key. Cups share no storage with battles, so they have a chain of their own. */
export async function measureCups(): Promise<Record<string, CupGas>> {
  console.error("Measuring the gas of cups");
  const chain = await startBenchChain();
  const figures: Record<string, CupGas> = {};
  for (const league of rules.NEWEST_LEAGUES) figures[league.key] = await measureLeague(chain, league);
  return figures;
}
