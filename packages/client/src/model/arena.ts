import type { Address, Hex } from "viem";
import { type League, leagueByRules } from "#rules";
import { KNOWN_REFEREES } from "../generated/referees.ts";

/** What an arena can do, where the versions of the contracts differ. */
export interface Abilities {
  /** It has echo battles, and so tickets that are patient or fight now. */
  readonly fightEchoes: boolean;
  /** It takes several tickets in one call. */
  readonly enterMany: boolean;
  readonly forge: boolean;
  readonly changePrices: boolean;
  /** One transaction can make several calls that send no ether: see `bundled`. */
  readonly bundle: boolean;
  /** A league that the admin adds opens only after `priceNotice`. */
  readonly announceLeagues: boolean;
}

export interface LeagueListing {
  readonly id: number;
  /**
   * Such as "classic/1", for `leagueByRules`. A Referee whose code this version does not know, or that was
   * listed with other limits than its rules have, has "unverified " put before the name that it gives itself, so that
   * no keeper or page mistakes it for the real one. One that is `trusted` has its own name, with "operator's " before
   * it if that is the name of a built-in league.
   */
  readonly rules: string;
  readonly referee: Address;
  /** Of a Referee whose code this version does not know. */
  readonly codeHash?: Hex;
  /** The connection's `trust` names that hash, so these are the operator's own rules. */
  readonly trusted?: boolean;
  readonly squadSize: number;
  readonly tacticsCount: number;
  /** It takes entries, unless the arena is paused. */
  readonly open: boolean;
  /** When it will open, if it has been added and its notice is still running. */
  readonly opensAt?: number;
}

export interface Overview {
  /** The time of the block that was read. */
  readonly time: number;
  readonly admin: Address;
  readonly paused: boolean;
  readonly botCount: number;
  readonly battleCount: number;
  /** It is missing where it would take another request. `countOpenBattles` makes that request. */
  readonly openBattleCount?: number | undefined;
  readonly earnings: bigint;
  readonly leagues: readonly LeagueListing[];
}

export interface Keeper {
  readonly admitted: boolean;
  readonly bond: bigint;
  readonly bondLockedUntil: number;
}

/** Who asks for a pulse. A keeper has work when the queue changes, and a watcher has not. */
export interface PulseQuery {
  readonly account: Address;
  readonly withQueue: boolean;
}

export interface Pulse {
  readonly time: number;
  /** Within one chain it changes with every start and result, the leagues, and the account's role and money. */
  readonly digest: Hex;
}

/**
 * Any contract can claim any rules, so a Referee is known by its code. Once it is listed, the limits that the arena
 * stored count too: they may be the answers of other code that was at its address then.
 */
export function rulesOfReferee(
  codeHash: Hex,
  claimed: string,
  stored?: Pick<League, "squadSize" | "tacticsCount">,
): string {
  const known = leagueByRules(KNOWN_REFEREES[codeHash] ?? "");
  const fits = !stored || (stored.squadSize === known?.squadSize && stored.tacticsCount === known.tacticsCount);
  return known && fits ? known.rules : `unverified ${claimed}`;
}

/** A league as the Lens of every version gives it. */
interface LeagueView {
  readonly league: Omit<LeagueListing, "id" | "rules">;
  readonly rules: string;
  readonly codeHash: Hex;
}

function listingOf({ league, rules, codeHash }: LeagueView, id: number, time: number): LeagueListing {
  const { referee, squadSize, tacticsCount, open, opensAt = 0 } = league;
  const listing = { id, rules: rulesOfReferee(codeHash, rules, league), referee, squadSize, tacticsCount, open };
  return { ...listing, ...(!KNOWN_REFEREES[codeHash] && { codeHash }), ...(opensAt > time && { opensAt }) };
}

export function overviewOf(view: Omit<Overview, "leagues"> & { readonly leagues: readonly LeagueView[] }): Overview {
  return { ...view, leagues: view.leagues.map((league, id) => listingOf(league, id, view.time)) };
}
