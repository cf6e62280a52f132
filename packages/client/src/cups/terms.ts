import { type Address, getAddress, size, stringToHex } from "viem";
import { LAST_GENERATION, type League, leagueByName, leagueByRules, MAX_CUP_PLACES, STARTER_GENERATION } from "#rules";
import type { CupsRecord, Deployment } from "../deployment.ts";
import { firstRoundFrom } from "../drand/chain.ts";

export const CUP_FORMATS = ["open-design", "own-bots"] as const;
export type CupFormat = (typeof CUP_FORMATS)[number];

export const MAX_CUP_NOTICE_SECONDS = 14 * 24 * 3600;
export const MAX_CUP_TITLE_BYTES = 64;
export const MAX_CUP_GUESTS = 128;
const DEFAULT_PLACES = 16;
const MAX_AMOUNT = 2n ** 88n - 1n;

/** What a host sets. With no key and no guests, anyone may enter. */
export interface CupTerms {
  /** The host's own text, which may be empty. */
  readonly title: string;
  /** Such as "classic/1", for `leagueByRules`. */
  readonly rules: string;
  readonly places: number;
  /** Entries close then, or when the last place is taken. */
  readonly closesAt: number;
  readonly format: CupFormat;
  /** Of every build, in open design. */
  readonly generation: number;
  /** What each entrant puts in the pot, in wei. */
  readonly stake: bigint;
  /** What the host puts in the pot, in wei. */
  readonly prize: bigint;
  readonly hostPaysFees: boolean;
  /** The address of the key in the cup's link. */
  readonly linkKey: Address | undefined;
  readonly guests: readonly Address[];
}

/** Unless it says otherwise: 16 places or one for each guest, open design of the starters' generation, and no pot. */
export interface CupPlan extends Partial<Omit<CupTerms, "rules" | "closesAt">> {
  /** A key such as "war", or rules such as "war/2". */
  readonly league: string;
  readonly closesAt: number;
}

export class NoCupsError extends Error {
  override readonly name = "NoCupsError";

  constructor() {
    super("This arena has no cups yet. Its operator can add them with `arena deploy --add-cups`.");
  }
}

export function cupsOf({ cups }: Pick<Deployment, "cups">): CupsRecord {
  if (!cups) throw new NoCupsError();
  return cups;
}

/** The leagues that cups can be held in. They may be newer than the arena's own. */
export function cupLeagues(deployment: Pick<Deployment, "cups">): League[] {
  return Object.keys(cupsOf(deployment).referees).flatMap((rules) => leagueByRules(rules) ?? []);
}

export function leagueOfCup({ rules }: Pick<CupTerms, "rules">): League {
  const league = leagueByRules(rules);
  if (!league) throw new RangeError(`This version does not know the rules of this cup, ${rules}. Upgrade Botarena.`);
  return league;
}

function isWithin(value: number, least: number, most: number): boolean {
  return Number.isInteger(value) && value >= least && value <= most;
}

function termsProblem(terms: CupTerms, { allowsStakes }: CupsRecord): string | undefined {
  const { title, places, generation, stake, prize, guests, linkKey } = terms;
  const titleBytes = size(stringToHex(title));
  if (titleBytes > MAX_CUP_TITLE_BYTES) return `A title has at most ${MAX_CUP_TITLE_BYTES} bytes, not ${titleBytes}.`;
  if (guests.length === 1 || guests.length > MAX_CUP_GUESTS)
    return `A list of guests has from 2 to ${MAX_CUP_GUESTS} different addresses, not ${guests.length}.`;
  if (guests.length > 0 && linkKey) return "A cup is for its guests or for whoever has its link, not both.";
  if (!isWithin(places, 2, MAX_CUP_PLACES)) return `A cup has from 2 to ${MAX_CUP_PLACES} places, not ${places}.`;
  if (!isWithin(generation, 0, LAST_GENERATION))
    return `A generation is from 0 to ${LAST_GENERATION}, not ${generation}.`;
  if ([stake, prize].some((wei) => wei < 0n || wei > MAX_AMOUNT)) return "A stake or prize is from 0 to 2^88 - 1 wei.";
  return stake > 0n && !allowsStakes ? "This arena's cups take no stakes. A host can still give a prize." : undefined;
}

/** A plan's terms, with the defaults filled in. It throws, with the reason, if no cup can have them. */
export function cupTermsOf(deployment: Pick<Deployment, "cups">, plan: CupPlan): CupTerms {
  const leagues = cupLeagues(deployment);
  const league = leagueByName(leagues, plan.league);
  if (!league) {
    throw new RangeError(`A cup's league is one of ${leagues.map(({ key }) => key).join(", ")}, not ${plan.league}.`);
  }
  const guests = [...new Set(plan.guests?.map((guest) => getAddress(guest)))];
  const terms: CupTerms = {
    title: plan.title ?? "",
    rules: league.rules,
    places: plan.places ?? (Math.min(guests.length, MAX_CUP_PLACES) || DEFAULT_PLACES),
    closesAt: plan.closesAt,
    format: plan.format ?? "open-design",
    generation: plan.generation ?? STARTER_GENERATION,
    stake: plan.stake ?? 0n,
    prize: plan.prize ?? 0n,
    hostPaysFees: plan.hostPaysFees ?? false,
    linkKey: plan.linkKey,
    guests,
  };
  const problem = termsProblem(terms, cupsOf(deployment));
  if (problem) throw new RangeError(problem);
  return terms;
}

/** The round at which a cup's seals open by themselves. A pot gets a longer margin, in case the chain's clock lags. */
export function timelockRoundOf(
  { parameters, drand }: Pick<Deployment, "parameters" | "drand">,
  { closesAt, stake, prize }: Pick<CupTerms, "closesAt" | "stake" | "prize">,
): number {
  return firstRoundFrom(drand, closesAt + parameters.margin + (stake + prize > 0n ? parameters.gracePeriod : 0));
}

/** What an entrant pays, and gets back by leaving. */
export function priceOfEntry(deployment: Pick<Deployment, "cups">, { stake, hostPaysFees }: CupTerms): bigint {
  return stake + (hostPaysFees ? 0n : cupsOf(deployment).runningFee);
}

/** What a host pays, without an entry of their own. */
export function priceOfHosting(deployment: Pick<Deployment, "cups">, terms: CupTerms): bigint {
  return terms.prize + (terms.hostPaysFees ? BigInt(terms.places) * cupsOf(deployment).runningFee : 0n);
}
