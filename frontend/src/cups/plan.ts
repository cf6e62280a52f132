// The host's form, as the address holds it. It has the terms, which are public, and never a lineup.
import { type Address, parseEther } from "viem";
import {
  CUP_ACCESSES,
  CUP_FORMATS,
  type CupAccess,
  type CupFormat,
  type CupTerms,
  cupTermsOf,
  type Deployment,
  MAX_CUP_NOTICE_SECONDS,
  nicknameProblem,
} from "#client";
import { LAST_GENERATION, type League, STARTER_GENERATION } from "#rules";
import { accountIn, failsChecksum, wholeNumber } from "../site/choices.ts";

const SPANS = { "10m": 600, "1h": 3600, "1d": 86_400, "7d": 7 * 86_400 };
/** A wallet takes a while, and a cup must close after it is hosted. */
const LEAST_NOTICE_SECONDS = 120;

export interface Form {
  readonly title: string;
  readonly places: string;
  /** A key of `SPANS`, or a local date and time. */
  readonly closes: string;
  readonly who: CupAccess;
  readonly guests: string;
  readonly format: CupFormat;
  readonly generation: number;
  readonly stake: string;
  readonly prize: string;
  readonly paysFees: boolean;
}

const PAYERS = ["host", "each"] as const;

interface Choices extends Partial<Pick<Form, "who" | "format" | "generation">> {
  readonly fees?: (typeof PAYERS)[number];
}

/** The choices that are picked and not typed. Each is missing unless the address has one that the form offers. */
export function choicesIn(choices: URLSearchParams): Choices {
  const among = <Value>(name: string, values: readonly Value[]): Value | undefined =>
    values.find((value) => value === choices.get(name));
  return {
    who: among("who", CUP_ACCESSES),
    format: among("format", CUP_FORMATS),
    fees: among("fees", PAYERS),
    generation: wholeNumber(choices.get("generation"), LAST_GENERATION),
  };
}

/** Whoever challenges by link pays both fees, so that a friend needs only gas. */
export function formIn(choices: URLSearchParams, isChallenge: boolean): Form {
  const { who = "link", format = "open-design", generation = STARTER_GENERATION, fees } = choicesIn(choices);
  return {
    title: choices.get("title") ?? "",
    places: isChallenge ? "2" : (choices.get("places") ?? ""),
    closes: choices.get("closes") ?? "1h",
    who,
    guests: choices.get("guests") ?? "",
    format,
    generation,
    stake: choices.get("stake") ?? "",
    prize: choices.get("prize") ?? "",
    paysFees: fees ? fees === "host" : isChallenge && who === "link",
  };
}

export function isSpan(closes: string): closes is keyof typeof SPANS {
  return Object.hasOwn(SPANS, closes);
}

/** Not a number if the form names no time. */
export function closingTimeOf({ closes }: Form, now: number): number {
  return isSpan(closes) ? now + SPANS[closes] : Math.floor(new Date(closes).getTime() / 1000);
}

/** Addresses and nicknames, however a list of them was pasted. */
export function guestWordsOf({ who, guests }: Form): string[] {
  return who === "guests" ? guests.split(/[\s,;]+/).flatMap((word) => word.replace(/^@/, "") || []) : [];
}

function guestOf(word: string, holders: Setting["holders"]): Address {
  const address = accountIn(word);
  const quoted = `“${word.slice(0, 42)}”`;
  if (address && failsChecksum(word, address)) {
    throw new RangeError(`${quoted} has a typing error: its checksum is wrong.`);
  }
  const guest = address ?? holders?.get(word);
  if (guest) return guest;
  throw new RangeError(
    nicknameProblem(word) ? `${quoted} is neither an address nor a nickname.` : `Nobody has the nickname ${quoted}.`,
  );
}

function weiOf(typed: string, what: string): bigint {
  const text = typed.trim().replace(/\s*eth$/i, "");
  if (/^[1-9]\d{0,2},\d{3}$/.test(text))
    throw new RangeError(`The ${what} “${text}” can be read two ways. Use a point, or no comma.`);
  if (!/^\d*([.,]\d{0,18})?$/.test(text)) throw new RangeError(`The ${what} must be an amount of ether, such as 0.01.`);
  return parseEther(`0${text.replace(",", ".")}`);
}

interface Setting {
  readonly deployment: Pick<Deployment, "cups">;
  readonly league: League;
  readonly now: number;
  readonly host: Address;
  /** Of the nicknames among the guests. */
  readonly holders: ReadonlyMap<string, Address> | undefined;
}

export const USUAL_PLACES = 8;

function termsIn(form: Form, { deployment, league, now, host, holders }: Setting): CupTerms {
  const closesAt = closingTimeOf(form, now);
  if (!(closesAt >= now + LEAST_NOTICE_SECONDS && closesAt <= now + MAX_CUP_NOTICE_SECONDS))
    throw new RangeError("Pick a closing time from 2 minutes to 14 days ahead.");
  const invited = guestWordsOf(form).map((word) => guestOf(word, holders));
  if (form.who === "guests" && invited.every((guest) => guest === host))
    throw new RangeError("Name somebody to invite.");
  if (form.places && wholeNumber(form.places) === undefined) throw new RangeError("The places must be a whole number.");
  const isListed = form.who === "guests";
  return cupTermsOf(deployment, {
    league: league.rules,
    title: form.title.trim(),
    places: wholeNumber(form.places) ?? (isListed ? undefined : USUAL_PLACES),
    closesAt,
    format: form.format,
    generation: form.generation,
    stake: weiOf(form.stake, "stake"),
    prize: weiOf(form.prize, "prize"),
    hostPaysFees: form.paysFees,
    guests: isListed ? [host, ...invited] : [],
  });
}

/** The terms, but for a link's key. Or else a sentence that says what is wrong with the form. */
export function termsOf(form: Form, setting: Setting): CupTerms | string {
  try {
    return termsIn(form, setting);
  } catch (error) {
    if (error instanceof RangeError) return error.message;
    throw error;
  }
}
