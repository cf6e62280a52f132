// An arena's parameters and prices: which are unsafe, and how they are shown.
import { formatGwei } from "viem";
import {
  abilitiesOf,
  type Deployment,
  ether,
  moment,
  type Prices,
  type PriceSchedule,
  PUBLIC_PARAMETERS,
  type Terms,
} from "#client";
import type { BreakEven } from "#keeper";
import { FOURSOME } from "#rules";
import { PRICE_NAMES } from "./flags.ts";
import { flagOf, listRows, type Row } from "./terminal.ts";

const LEAST_IN_PUBLIC = [
  ["margin", 15, "a block's time can be a 12-second slot old, and the keeper could then see a seed before it starts"],
  ["disputeWindow", 600, "a wrong result could be final before a watcher's dispute is mined"],
  ["gracePeriod", 60, "strangers would pick foursomes before a keeper on cron has had its turn"],
  ["poolFloor", 256, "a player could read a small pool, and enter the bot that beats it"],
  ["priceNotice", PUBLIC_PARAMETERS.priceNotice, "prices could change before players have had a week to hear of it"],
] as const;

/** `given` in place of `base`, where it has a value. */
export function overridden<Values extends object>(base: Values, given: Partial<Values>): Values {
  const names = Object.keys(base) as (keyof Values)[];
  return Object.fromEntries(names.map((name) => [name, given[name] ?? base[name]])) as Values;
}

/** The contract refuses these too, but in a deployment only after the contracts before it have been paid for. */
export function unsoundness({ entryFee, keeperShare, starterPrice, slash, bond }: Terms): string | undefined {
  if (BigInt(FOURSOME) * entryFee <= keeperShare + starterPrice) {
    return "four wallets could win bots for less than a starter costs.\nFour times --entry-fee must exceed --keeper-share plus --starter-price.";
  }
  if (slash === 0n || slash > bond) return "a lie could go unpunished.\n--slash must be above 0 and at most --bond.";
  if (2n * keeperShare >= slash) {
    return "a keeper could lie, be caught, and still gain.\n--keeper-share must be under half of --slash.";
  }
  return undefined;
}

export function isLieCheap({ slash, entryFee }: Terms): boolean {
  return slash < BigInt(FOURSOME) * entryFee;
}

export function publicDanger(terms: Terms): string | undefined {
  if (isLieCheap(terms)) {
    const fees = ether(BigInt(FOURSOME) * terms.entryFee);
    return `a lie would cost less than its battle is worth.\nRaise --slash to at least four fees, ${fees}.`;
  }
  const short = LEAST_IN_PUBLIC.find(([name, least]) => terms[name] < least);
  return short && `${short[2]}.\nRaise ${flagOf(short[0])} to at least ${short[1]}.`;
}

function wordsFor(name: string): string {
  return flagOf(name).slice(2).replace("-", " ");
}

/** A row for each of these terms, or of all, but for those of what the arena cannot do. */
export function termRows(
  deployment: Pick<Deployment, "parameters">,
  terms: Partial<Terms> = deployment.parameters,
): Row[] {
  const { forge, fightEchoes, changePrices } = abilitiesOf(deployment);
  const shown: Record<string, boolean> = {
    version: false,
    forgePrice: forge,
    patience: fightEchoes,
    poolFloor: fightEchoes,
    priceNotice: changePrices,
  };
  return Object.entries(terms)
    .filter(([name]) => shown[name] ?? true)
    .map(([name, value]) => [
      name.charAt(0).toUpperCase() + wordsFor(name).slice(1),
      typeof value === "bigint" ? ether(value) : `${value} ${name === "poolFloor" ? "places" : "s"}`,
    ]);
}

/** Such as "entry fee 0.0005 ETH to 0.001 ETH", for each price that differs. */
export function priceChanges(from: Prices, to: Prices): string[] {
  const changed = PRICE_NAMES.filter((name) => from[name] !== to[name]);
  return changed.map((name) => `${wordsFor(name)} ${ether(from[name])} to ${ether(to[name])}`);
}

/** An announcement is called off by announcing the prices in force, so one that changes nothing is none. */
export function comingPrices({ inForce, coming }: PriceSchedule): PriceSchedule["coming"] {
  return coming && priceChanges(inForce, coming).length > 0 ? coming : undefined;
}

export function comingRows(inForce: Prices, coming: PriceSchedule["coming"]): Row[] {
  if (!coming) return [];
  return [
    ["Prices change", `at ${moment(coming.from)}`],
    ...priceChanges(inForce, coming).map((change): Row => ["", change]),
  ];
}

export function breakEvenRows(prices: BreakEven): Row[] {
  const gwei = (wei: bigint): string => `${Number(Number(formatGwei(wei)).toPrecision(2))} gwei`;
  const lines = Object.entries({ ...prices }).map(
    ([kind, { alone, batched }]) => `${gwei(alone)} for one Classic ${kind} battle, ${gwei(batched)} in a batch of 25`,
  );
  return listRows("Break-even", lines);
}
