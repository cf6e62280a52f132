import { type Address, concat, type Hex, parseEther, slice } from "viem";
import {
  type Call,
  type Cup,
  cupsCall,
  cupStageOf,
  type CupTerms,
  cupTermsOf,
  type Deployment,
  enterCupCall,
  hostCupCall,
  linkKeyOf,
  nextCupWork,
  type Opening,
  openingOf,
  readCup,
  readNewestCups,
  type SealedEntry,
  sealOf,
  secretOf,
  signPass,
  timelockRoundOf,
  withdrawCupCreditCall,
} from "#client";
import { developmentRound } from "#local/kit/time";
import * as rules from "#rules";
import { HOUR } from "./battles.ts";
import { type BenchChain, startBenchChain } from "./bench-chain.ts";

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
  const { deployment, keeper } = chain;
  let gas = 0;
  const send = async (from: Address, call: Call): Promise<unknown> => (gas += (await chain.send(from, call)).gas);
  const linkSecret = places === 2 ? rules.hashWords(number).slice(2, 34) : undefined;
  const terms = cupTermsOf(deployment, {
    league: league.key,
    title: "The Friday evening cup",
    places,
    closesAt: chain.now + HOUR,
    stake: parseEther("0.001"),
    linkKey: linkSecret === undefined ? undefined : linkKeyOf(linkSecret),
  });
  const secrets: Hex[] = [];
  const seal = (cup: CupTerms | Cup, entrant: Address): SealedEntry => {
    const opening = seededOpening(league, terms.generation, rules.hashWords(number, secrets.length));
    secrets.push(secretOf(opening));
    return entryWithoutTimelock(deployment, cup, entrant, opening);
  };

  const host = await chain.account(FIRST_ACCOUNT);
  await send(host, hostCupCall(deployment, terms, linkSecret ? seal(terms, host) : undefined));
  let cup = rules.lookup(await readNewestCups(chain, { limit: 1 }), 0, "cup");
  while (secrets.length < places) {
    const entrant = await chain.account(FIRST_ACCOUNT + 1 + secrets.length);
    const pass = linkSecret ? await signPass(deployment, cup.id, entrant, linkSecret) : "0x";
    await send(entrant, enterCupCall(deployment, cup, { ...seal(cup, entrant), pass }));
  }

  const roundOf = (round: number) => Promise.resolve(developmentRound(round));
  for (cup = await readCup(chain, cup.id); !cup.champion; cup = await readCup(chain, cup.id)) {
    const { step } = cupStageOf(deployment, cup, chain.now);
    chain.now = Math.max(chain.now, step?.keeperFrom ?? 0);
    const call =
      step?.kind === "open"
        ? cupsCall(deployment, "open", [
            cup.id,
            "0x",
            secrets.map((secret, entry) => ({ entry, ...openingOf(secret) })),
          ])
        : (await nextCupWork(chain, { ...cup, seenAt: chain.now }, { role: "keeper", roundOf }))?.call;
    if (!call) throw new Error(`Cup ${cup.id} has no next step.`);
    await send(keeper, call);
  }
  for (const paid of [cup.champion, keeper]) await send(paid, withdrawCupCreditCall(deployment, paid));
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

/** What no league's cups may cost more than, by its key. */
export const CUP_TARGETS: Readonly<Record<string, CupGas>> = {
  classic: { cup2: 1_200_000, cup16: 3_500_000 },
  gauntlet: { cup2: 1_400_000, cup16: 4_500_000 },
  war: { cup2: 1_800_000, cup16: 6_500_000 },
};
