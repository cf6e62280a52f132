import { expect } from "chai";
import { getContract, type Hash, parseEventLogs } from "viem";
import { getBalance } from "viem/actions";
import { confirmed, fetchRound, seedOf, timeOfRound, type Wallet } from "#client";
import { developmentKey, LOCAL_ROLES } from "#node";
import { NEWEST_LEAGUES } from "#rules";
import type { World } from "#local";
import { rejectionOf } from "../support/operator.ts";
import { chainTime, passTime, player, startWorld } from "../support/world.ts";
import { arenaAbi, botsAbi, lensAbi, refereeAbi } from "./frozen/abis.ts";

const SQUAD_SIZES = [1, 1, 3];

describe("A client typed against release 1's ABI, on today's arena", () => {
  let world: World;
  before(async () => void (world = await startWorld({ disputeWindow: 3600 })));
  after(() => world.close());

  function contractsFor(wallet: Wallet) {
    const { arena, bots, lens } = world.deployment.contracts;
    const client = wallet as Wallet & { chain: NonNullable<Wallet["chain"]> };
    return {
      address: wallet.account.address,
      arena: getContract({ address: arena, abi: arenaAbi, client }),
      bots: getContract({ address: bots, abi: botsAbi, client }),
      lens: getContract({ address: lens, abi: lensAbi, client }),
    };
  }
  const asPlayer = async (name: string | number) => contractsFor(await player(world, name));
  const asRole = async (role: keyof typeof LOCAL_ROLES) =>
    contractsFor(await world.fundedWallet(developmentKey(LOCAL_ROLES[role])));

  async function eventsOf(sent: Promise<Hash>) {
    const { logs } = await confirmed(world.node, await sent);
    return parseEventLogs({ abi: arenaAbi, logs }).map(({ eventName }) => eventName);
  }

  async function enter(name: string | number, league: number) {
    const { arena, lens, address } = await asPlayer(name);
    const { starterPrice, entryFee } = await arena.read.parameters();
    const size = BigInt(SQUAD_SIZES[league]!);
    await arena.write.buyStarters([size], { value: size * starterPrice });
    const [newest] = await lens.read.botsOf([address, 0n, size]);
    const squad = newest.map(({ id }) => id);
    expect(await eventsOf(arena.write.enter([league, squad, 0], { value: entryFee }))).to.include("Entered");
    return squad[0]!;
  }

  /** Starts a battle, asks its Referee for the verdict, and settles it with `lie` XORed in. */
  async function fight(league: number, lie = 0) {
    const { arena, lens } = await asRole(lie ? "cheat" : "keeper");
    const tickets = [
      await enter(1, league),
      await enter(2, league),
      await enter(3, league),
      await enter(4, league),
    ] as const;
    const entrantOf = (ticket: number) => arena.read.entrantOf([ticket]);
    expect(await eventsOf(arena.write.start([[tickets]]))).to.include("BattleStarted");
    const [[battle]] = await lens.read.openBattles([0n, 10n]);
    const { id, round, startedAt, fingerprint } = battle!;

    const { deployment, beaconUrl } = world;
    await passTime(world, Math.max(1, timeOfRound(deployment.drand, Number(round)) - (await chainTime(world))));
    const { signature, randomness } = (await fetchRound(deployment.drand, beaconUrl, Number(round)))!;
    const [a, b, c, d] = tickets;
    const entrants = await Promise.all([entrantOf(a), entrantOf(b), entrantOf(c), entrantOf(d)]);
    const { referee: address } = await arena.read.leagueOf([league]);
    const referee = getContract({ address, abi: refereeAbi, client: world.node });
    const [verdict] = await referee.read.replay([{ seed: seedOf(deployment, id, randomness), startedAt, entrants }]);
    const result = { battleId: id, fingerprint, verdict: verdict ^ lie };
    expect(await eventsOf(arena.write.settle([[{ round, signature }], [result]]))).to.include("BattleSettled");
    return { id, verdict };
  }

  it("buys, enters, and leaves with its fee", async () => {
    const ticket = await enter("leaver", 2);
    const { arena, bots, lens, address } = await asPlayer("leaver");
    expect(await bots.read.balanceOf([address])).to.equal(3n);
    const [[waiting]] = await lens.read.queue([0n, 10n]);
    expect(waiting).to.include({ id: ticket, owner: address });
    expect(waiting!.squad).to.have.length(3);

    const heir = await asPlayer("heir");
    const before = await getBalance(world.node, heir);
    expect(await eventsOf(arena.write.leaveQueue([ticket, heir.address]))).to.include("Left");
    expect(await getBalance(world.node, heir)).to.equal(before + world.deployment.parameters.entryFee);
    expect(await lens.read.bots([[ticket]]).then(([bot]) => bot)).to.include({ owner: address, queued: false });
  });

  it("starts and settles in each league, and cannot overturn a right result", async () => {
    const { arena, lens } = await asRole("watcher");
    for (const league of SQUAD_SIZES.keys()) {
      const { id, verdict } = await fight(league);
      expect(await arena.read.battleOf([id])).to.include({ league, verdict });
      const refusal = await rejectionOf(arena.simulate.dispute([id]));
      expect(refusal.cause.data.errorName).to.equal("ResultIsRight");
    }
    const { leagues, battleCount } = await lens.read.overview();
    expect(leagues.slice(0, 3).map(({ rules }) => rules)).to.deep.equal(NEWEST_LEAGUES.map(({ rules }) => rules));
    expect(Number(battleCount)).to.equal(3);
  });

  it("disputes a lie, and withdraws what that earned", async () => {
    const { id, verdict } = await fight(0, 0b100);
    const { arena, lens, address } = await asRole("watcher");
    const [disputable] = await lens.read.disputableBattles([0n, 100n]);
    expect(disputable.map((battle) => battle.id)).to.include(id);
    expect(await eventsOf(arena.write.dispute([id]))).to.include("BattleOverturned");
    expect((await lens.read.battles([[id]]))[0]).to.include({ verdict });

    const heir = await asPlayer("heir");
    const before = await getBalance(world.node, heir);
    await arena.write.withdraw([heir.address]);
    expect(await getBalance(world.node, heir)).to.equal(before + world.deployment.parameters.slash / 2n);
    expect(await arena.read.creditOf([address])).to.equal(0n);
  });
});
