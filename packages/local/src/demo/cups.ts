import { type Address, type Hex, parseEther } from "viem";
import { privateKeyToAddress } from "viem/accounts";
import { cupLeagues, cupStageOf, openEntryCall, readCups, readOverview, type SeenCup, type Wallet } from "#client";
import { sparringKey } from "#node";
import { type Lifetime, repeat } from "#node/service";
import { lookup, MAX_CUP_PLACES } from "#rules";
import { enterCup, hostCup } from "../kit/cups.ts";
import type { World } from "../world.ts";

const TURN_MS = 500;
/** Sealing holds up everything else in the process, so a large cup is filled over several turns. */
const ENTRIES_A_TURN = 4;
/** Those who fight battles have lower numbers, and so other nonces. */
const FIRST_PLAYER = 100;
/** Long enough to see one's entry wait. */
const GUEST_WAIT = 3;
const HIGHEST_STAKE = parseEther("100");
/** The next is hosted while `notice` seconds are left, so that a newcomer always has that long to build a bot. */
const STANDING_CUP = { title: "Sparring cup", places: 8, regulars: 3, seconds: 600, notice: 300 };

/** What the sparring players remember of a cup, until they have no more to do in it. */
interface Attendance {
  readonly secrets: Map<Wallet, Hex>;
  /** Since when a person has been in it, if one is. */
  guestSince?: number;
}

/** Has sparring players join the cups that admit them, and open their entries. With exhibitions, one is always open. */
export async function runCupCrowd(world: World, exhibitions: boolean, lifetime: Lifetime): Promise<void> {
  const { connection, deployment } = world;
  const keyList = Array.from({ length: MAX_CUP_PLACES }, (_, index) => sparringKey(FIRST_PLAYER + index));
  const keys = new Map(keyList.map((key) => [privateKeyToAddress(key), key]));
  const isSparring = (account: Address): boolean => keys.has(account);
  const attending = new Map<number, Attendance>();
  let [nextId, hosted] = [1, 0];

  /** A cup that is joined by link is not for sparring players, who lack its key. */
  function entriesWanted(cup: SeenCup, { guestSince }: Attendance): number {
    if (cup.linkKey || cup.stake > HIGHEST_STAKE) return 0;
    if (guestSince !== undefined) return cup.seenAt - guestSince >= GUEST_WAIT ? cup.places : 0;
    return isSparring(cup.host) ? STANDING_CUP.regulars : cup.places - 1;
  }

  async function join(cup: SeenCup, attendance: Attendance): Promise<void> {
    const entrants = cup.entries.map(({ entrant }) => entrant);
    if (entrants.every(isSparring)) delete attendance.guestSince;
    else attendance.guestSince ??= cup.seenAt;
    const lacking = Math.max(0, entriesWanted(cup, attendance) - entrants.length);
    const welcome = [...keys].filter(
      ([address]) => !entrants.includes(address) && (cup.guests.length === 0 || cup.guests.includes(address)),
    );
    for (const [, key] of welcome.slice(0, Math.min(lacking, ENTRIES_A_TURN))) {
      if (lifetime.signal.aborted) return;
      const player = await world.fundedWallet(key);
      attendance.secrets.set(player, (await enterCup(world, player, cup)).secret);
    }
  }

  async function openEarly(cup: SeenCup, { secrets }: Attendance): Promise<void> {
    for (const [player, secret] of secrets) {
      secrets.delete(player);
      if (!lifetime.signal.aborted) await world.send(player, openEntryCall(deployment, cup, secret));
    }
  }

  async function hostStandingCup(time: number): Promise<void> {
    const leagues = cupLeagues(deployment);
    const { title, places, seconds } = STANDING_CUP;
    const league = lookup(leagues, hosted++ % leagues.length, "league").rules;
    const host = await world.fundedWallet(sparringKey(FIRST_PLAYER));
    await hostCup(world, host, { title, places, league, closesAt: time + seconds });
  }

  await repeat(lifetime, TURN_MS, async () => {
    const [{ paused, time }, cups] = await Promise.all([
      readOverview(connection),
      readCups(connection, [...attending.keys(), nextId]),
    ]);
    // New cups are found one a turn, so after this one the standing cup may yet come.
    const hasNews = cups.some(({ id }) => id === nextId);
    let hasStandingCup = false;
    for (const cup of cups) {
      const attendance = attending.get(cup.id) ?? { secrets: new Map<Wallet, Hex>() };
      if (cup.id === nextId) attending.set(nextId++, attendance);
      const { name } = cupStageOf(deployment, cup, cup.seenAt);
      if (name === "entering") {
        hasStandingCup ||= isSparring(cup.host) && cup.closesAt - time > STANDING_CUP.notice;
        if (!paused) await join(cup, attendance);
        continue;
      }
      // Past the closing time the timelock is about to open them, and the keeper with it.
      if (name === "sealed" && cup.seenAt < cup.closesAt) await openEarly(cup, attendance);
      attending.delete(cup.id);
    }
    if (exhibitions && !paused && !hasStandingCup && !hasNews) await hostStandingCup(time);
  });
}
