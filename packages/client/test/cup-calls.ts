import { encodeAbiParameters, encodeEventTopics, getAbiItem, zeroAddress, zeroHash } from "viem";
import * as client from "#client";
import * as rules from "#rules";
import { storedTermsOf } from "../src/cups/words.ts";

/** Right arguments for the public functions of cups and nicknames, and those among them that nobody writes by hand. */
export function cupCallsWith(plain: client.Connection) {
  const referees = { "classic/1": zeroAddress };
  const cups = { address: zeroAddress, firstBlock: 0, runningFee: 8n, allowsStakes: true, referees };
  const deployment = { ...plain.deployment, cups, names: zeroAddress };
  const connection = { ...plain, deployment };

  const secret = "ab".repeat(16);
  const amounts = { stake: 1n, prize: 1n, hostPaysFees: true };
  const plan = { league: "classic", closesAt: 1_800_000_000, title: "Cup", places: 2, generation: 3, ...amounts };
  const terms = client.cupTermsOf(deployment, plan);
  const seal = client.sealOf(deployment, 1, zeroAddress, client.openingOf(zeroHash));
  const entry = { seal, round: 1, ciphertext: "0x", pass: "0x" };
  const entries = [{ entrant: zeroAddress, sealedIn: 1, state: "sealed", seal }];
  const cup = { ...terms, id: 1, host: zeroAddress, timelockRound: 1, entries, verdicts: [], seenAt: plan.closesAt };

  const hosted = { abi: client.cupsAbi, eventName: "CupHosted", args: { cupId: 1, host: zeroAddress } } as const;
  const inputs = getAbiItem({ abi: client.cupsAbi, name: "CupHosted" }).inputs.filter(({ indexed }) => !indexed);
  const data = encodeAbiParameters(inputs, [storedTermsOf(deployment, terms), 1n]);
  const receipt = { logs: [{ address: zeroAddress, topics: encodeEventTopics(hosted), data }] };

  const squad = [rules.starterTraits(1)];
  const field = { closesAt: plan.closesAt, lineups: [1, 2].map(() => ({ squad, tactics: 0 })) };
  const fight = { seed: zeroHash, entries: [0, 1] };
  const calls = {
    cupRounds: { fieldSize: 5 },
    playCup: { league: rules.classic, cup: field, seed: zeroHash },
    cupFightInputs: { cup: field, fight },
    cupEntryAt: { fight, place: 3 },

    cupTermsOf: { deployment, plan: { ...plan, format: "own-bots", linkKey: zeroAddress, guests: [] } },
    hostCupCall: { deployment, terms, own: entry },
    hostedCupId: { deployment, receipt },
    callOffCupCall: { deployment, cup, refundTo: zeroAddress },
    createLinkSecret: {},
    linkKeyOf: { secret },
    cupLinkOf: { site: "https://arena.example", id: 1, secret },
    parseCupLink: { link: "https://arena.example/cups/1" },
    sealEntry: { deployment, cup: terms, pick: { entrant: zeroAddress, squad, tactics: 0, linkSecret: secret } },
    enterCupCall: { deployment, cup, entry },
    changeEntryCall: { deployment, cup, entry },
    leaveCupCall: { deployment, cup, refundTo: zeroAddress },
    openEntryCall: { deployment, cup, secret: zeroHash },
    readCupCredit: { connection, account: zeroAddress },
    withdrawCupCreditCall: { deployment, to: zeroAddress },
    readCup: { connection, id: 1 },
    readNewestCups: { connection, page: { before: 2, limit: 1 } },
    cupStageOf: { deployment, cup, now: 1 },
    fightsOf: { cup },
    potOf: { cup },
    payoutsOf: { deployment, cup },
    nextCupWork: { connection, cup, worker: { role: "anyone", roundOf: () => undefined, gas: 1 } },
    waitForCup: { connection, id: 1, options: { stages: ["sealed"], fromBlock: 1n, signal: undefined } },
    verifyCup: { connection, id: 1 },
    setNicknameCall: { deployment, name: "Ada" },
    readNicknames: { connection, accounts: [zeroAddress] },
    readNicknameHolders: { connection, names: ["Ada"] },
  };
  return { calls, whole: [deployment, terms, cup, receipt, squad, field, rules.classic] };
}
