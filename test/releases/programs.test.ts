import { expect } from "chai";
import { privateKeyToAddress } from "viem/accounts";
import { writeContract } from "viem/actions";
import { send, stringifyDeployment } from "#client";
import { developmentKey, LOCAL_ROLES } from "#node";
import * as client from "../../packages/client/src/public.ts";
import { leagueByRules, luckOf, playBracket } from "../../packages/rules/src/public.ts";
import { frozenContract, frozenJson, RELEASES } from "../support/releases.ts";
import { enterPlayers, passTime, player } from "../support/world.ts";
import { endOfHistory, expectKept, idsOf, usePlayedArena, withBotNumbers } from "./suite.ts";

/** Ports and gas prices differ from one chain to the next. */
const INCIDENTAL = ["host", "balance"];
const CHEAT = privateKeyToAddress(developmentKey(LOCAL_ROLES.cheat));
const KEEPER_PASS = "keeper --once --wait 0";

/** A log's sentences are for people and may be reworded, so only their figures are compared. */
function lastingPartOf(json: string) {
  return JSON.parse(json, (key, value) => {
    if (INCIDENTAL.includes(key)) return undefined;
    return key === "log" ? value.map((line: string) => line.match(/\d+/g)) : value;
  });
}

/** The changelog's step for a script that wants the old counts of `status`, which left echo battles out. */
function withOldCounts(printed: any) {
  if (!printed.echoBattles) return printed;
  for (const count of ["open", "overdue"]) printed.battles[count] -= printed.echoBattles[count];
  for (const league of printed.leagues) league.tickets -= league.ticketsByMode.now;
  return printed;
}

for (const release of RELEASES) {
  const { battles, tickets, open, disputable } = endOfHistory(release);

  describe(`Today's commands, on an arena of release ${release}`, () => {
    const played = usePlayedArena(release);
    const { arena, statuses } = played;

    for (const [line, printed] of Object.entries(frozenJson(release, "printed.json"))) {
      it(`\`arena ${line}\` prints what it did`, async () => {
        const today = withOldCounts(lastingPartOf(await arena(line)));
        expectKept(today, lastingPartOf(JSON.stringify(withBotNumbers(printed))));
      });
    }

    it("the keeper settles the open battles, and starts and settles all that can fight", async () => {
      const { connection } = played.world;
      const fighting = await enterPlayers(played.atPricesInForce, [1, 2, 3, 4], 2);
      await passTime(played.world, 60);
      await arena(KEEPER_PASS, "cronKeeper");
      expect(await statuses(open)).to.deep.equal(open.map(() => "settled"));
      await passTime(played.world, 60);
      await arena(KEEPER_PASS, "cronKeeper");

      const { battleCount } = await client.readOverview(connection);
      const later = Array.from({ length: battleCount - battles.length }, (_, at) => battles.length + at + 1);
      const started = await client.readBattles(connection, later);
      expect(await statuses(later)).to.deep.equal(later.map(() => "settled"));
      const forEchoes = tickets.filter(({ mode = "live" }) => mode !== "live");
      // A ticket that was already waiting may take the fourth seat.
      expect(started.flatMap((battle) => battle.tickets)).to.include.members([
        ...fighting.slice(0, 3),
        ...idsOf(forEchoes),
      ]);
    });

    it("the watcher overturns a lie about each open battle, and leaves right results alone", async () => {
      const { connection, deployment, node, beaconUrl, fundedWallet } = played.world;
      await passTime(played.world, 60);
      const pending = await client.readBattles(connection, open);
      const rounds = await Promise.all(
        pending.map(({ round }) => client.fetchRound(deployment.drand, beaconUrl, round)),
      );
      const beforeTruth = await node.snapshot();
      await arena(KEEPER_PASS, "cronKeeper");
      const truths = (await client.readBattles(connection, open)).map(({ result }) => result!.verdict);
      await node.revert({ id: beforeTruth });

      const cheat = await fundedWallet(developmentKey(LOCAL_ROLES.cheat));
      const lies = pending.map(({ id, fingerprint }, at) => ({ battleId: id, fingerprint, verdict: truths[at]! ^ 4 }));
      const onArena = { address: deployment.contracts.arena, abi: frozenContract(release, "Arena").abi };
      await writeContract(cheat, { ...onArena, functionName: "settle", args: [rounds, lies], chain: cheat.chain });
      await arena("watch --once", "watcher");
      expect(await statuses(open)).to.deep.equal(open.map(() => "overturned"));
      expect((await client.readBattles(connection, open)).map(({ result }) => result!.verdict)).to.deep.equal(truths);
      expect(await statuses(disputable)).to.deep.equal(disputable.map(() => "settled"));
    });

    it("the admin pauses, closes a league, and withdraws the earnings", async () => {
      for (const line of ["pause", "league close 0 --yes", "withdraw earnings"]) await arena(`admin ${line}`, "admin");
      const { paused, leagues, earnings } = await client.readOverview(played.world.connection);
      expect([paused, leagues[0]!.open, earnings]).to.deep.equal([true, false, 0n]);
    });
  });

  describe(`Today's library, on an arena of release ${release}`, () => {
    const played = usePlayedArena(release);

    it("opens the frozen record whole, which describes this arena", () => {
      const record = client.parseDeployment(frozenJson(release, "deployment.json"));
      expectKept(JSON.parse(stringifyDeployment(record)), frozenJson(release, "deployment.json"));
      expect(played.world.deployment).to.deep.equal({ ...record, relays: [played.world.beaconUrl] });
    });

    it("lists every waiting ticket, and every open and disputable battle", async () => {
      const { connection } = played.world;
      expect(idsOf(await client.readQueue(connection))).to.have.members(idsOf(tickets));
      expect(idsOf(await client.readOpenBattles(connection))).to.have.members(open);
      expect(idsOf(await client.readDisputableBattles(connection))).to.have.members(disputable);
    });

    it("recomputes every true result, as its Referee does", async () => {
      const { connection } = played.world;
      const { leagues } = await client.readOverview(connection);
      // Release 1's history has a lie that nobody disputed.
      const decided = battles.filter(({ result }) => result && (result.settler !== CHEAT || result.dispute));
      const read = await client.readBattles(connection, idsOf(decided));
      expectKept(
        read,
        decided.map(({ id, league, seed, result: { verdict, reward } }) => ({
          id,
          league,
          seed,
          result: { verdict, reward },
        })),
      );
      for (const battle of read) {
        const { rules, referee } = leagues[battle.league]!;
        const inputs = await client.readBattleInputs(connection, battle);
        const { verdict } = playBracket(leagueByRules(rules)!, inputs, luckOf(battle.seed!));
        expect(verdict, `battle ${battle.id}`).to.equal(battle.result!.verdict);
        expect(await client.askReferee(connection, referee, inputs, battle.seed!)).to.equal(verdict);
      }
    });

    it("buys, enters and leaves", async () => {
      const { connection, deployment } = played.atPricesInForce;
      const wallet = await player(played.world, "newcomer");
      const owner = wallet.account.address;
      const waiting = async () => idsOf((await client.readQueue(connection)).filter((it) => it.owner === owner));
      await send(wallet, client.buyCall(deployment, 3));
      const squad = idsOf(await client.readBotsOf(connection, owner));
      await send(wallet, client.enterCall(deployment, { league: 2, squad }));
      expect(await waiting()).to.deep.equal([squad[0]]);
      await send(wallet, client.arenaCall(deployment, "leaveQueue", [squad[0]!, owner]));
      expect(await waiting()).to.deep.equal([]);
    });
  });
}
