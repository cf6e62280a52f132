import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { inCopy, succeeds, testCopy, toolScript } from "./tasks/process.ts";

const CONFIG = "hardhat.config.ts";
const RANDOM_PLAY = "test/contracts/invariants/random-play.test.ts";
const RECOURSE = "contracts/arena/Recourse.sol";
const SETTLING = "contracts/arena/Settling.sol";
const STARTING = "contracts/arena/Starting.sol";
const FORGE = "contracts/arena/Forge.sol";
const ADMIN = "contracts/arena/Admin.sol";
const REPLAYS = "contracts/Replays.sol";
const LENS = "contracts/Lens.sol";
const PAYOUTS = "contracts/cups/Payouts.sol";
const CUPS = { builds: "contracts/Cups.sol", test: "test/contracts/cups/random-play.test.ts" };

const POOLS = "a pool is the tickets that have had a result, and a started battle's inputs never change";
const NOTICE = "prices change, and leagues open, only when their notice has run";
const GRACE = "a stranger starts only what keepers have left for the grace period, and with the long margin";

/** A fault put in on purpose, and the invariant that must notice it. */
interface Mutant {
  readonly fault: string;
  readonly invariant: string;
  readonly file: string;
  /** The one contract that is built again, if it is not `file`. Never the Arena, which takes the longest. */
  readonly builds?: string;
  /** The random play that holds its invariant, if that is not the Arena's. */
  readonly test?: string;
  readonly sound: string;
  readonly broken: string;
}

const MUTANTS: readonly Mutant[] = [
  {
    fault: "a slash is paid out but stays in the bond",
    invariant: "the balance is exactly what is owed",
    file: "contracts/arena/Keepers.sol",
    builds: RECOURSE,
    sound: "keeper.bond -= uint96(slashed);",
    broken: "",
  },
  {
    fault: "a void refunds today's fee, not the one that was paid",
    invariant: "the balance is exactly what is owed",
    file: RECOURSE,
    sound: "Pricing.paidBy(state, center)",
    broken: "Pricing.inForce(state)",
  },
  {
    fault: "new prices come a second early",
    invariant: NOTICE,
    file: ADMIN,
    sound: "block.timestamp + notice, slash",
    broken: "block.timestamp + notice - 1, slash",
  },
  {
    fault: "a dispute leaves the lie in the records",
    invariant: "every win and loss comes from a battle",
    file: RECOURSE,
    sound: ".withoutResult(lie.boutsWon(place))",
    broken: "",
  },
  {
    fault: "a dispute does not mint the reward that a lie withheld",
    invariant: "a battle has a reward exactly if a ticket that paid is champion",
    file: RECOURSE,
    sound: "else if (isRewarded)",
    broken: "else if (false)",
  },
  {
    fault: "the Forge leaves a parent alive",
    invariant: "every bot was bought, won, forged or brought over, and lives until it is melted",
    file: FORGE,
    sound: "Owners.move(state, parents[i], 0);",
    broken: "if (i != 2) Owners.move(state, parents[i], 0);",
  },
  {
    fault: "a bot that is brought over also stays behind",
    invariant: "every bot was bought, won, forged or brought over, and lives until it is melted",
    file: "contracts/arena/Succession.sol",
    sound: "transferFrom(msg.sender, address(this),",
    broken: "transferFrom(msg.sender, msg.sender,",
  },
  {
    fault: "rivals are drawn from the pool as it is now",
    invariant: POOLS,
    file: REPLAYS,
    builds: LENS,
    sound: "uint256 poolFloor =",
    broken: "battle.poolSize = arena.poolSize(battle.league, battle.poolClass); uint256 poolFloor =",
  },
  {
    fault: "a result with no reward is not listed",
    invariant: "every result that can be disputed is listed",
    file: LENS,
    sound: "!isFinal && battle.status",
    broken: "!isFinal && battle.reward != 0 && battle.status",
  },
  {
    fault: "a void leaves its bots entered",
    invariant: "a bot is in one state only",
    file: RECOURSE,
    sound: ".released()",
    broken: "",
  },
  {
    fault: "the Forge melts a bot whose result can still be disputed",
    invariant: "nothing locked moves",
    file: FORGE,
    sound: "words[i].isLocked()",
    broken: "words[i].isEntered()",
  },
  {
    fault: "a pause stops voiding",
    invariant: "every bot and fee can be freed",
    file: RECOURSE,
    sound: "require(!isDecided,",
    broken: "require(!state.paused, Errors.EnforcedPause()); require(!isDecided,",
  },
  {
    fault: "a void does not ask for the round",
    invariant: "a battle whose round is on record is never voided",
    file: RECOURSE,
    sound: "randomness != 0 &&",
    broken: "false &&",
  },
  {
    fault: "a void does not ask the Referee",
    invariant: "a battle whose Referee gives no verdict can be voided, and all else stays sound",
    file: RECOURSE,
    sound: "randomness != 0 &&",
    broken: "randomness != 0 ||",
  },
  {
    fault: "a move to a successor washes off a cooldown",
    invariant: "a successor takes every free bot whole, and no locked one",
    file: "contracts/arena/Succession.sol",
    sound: ".lifeAlone()",
    broken: ".lifeAlone().withCooldown(0, 0)",
  },
  {
    fault: "a result's ticket takes the first place of its pool",
    invariant: POOLS,
    file: SETTLING,
    sound: "pool.battles[place] =",
    broken: "pool.battles[0] =",
  },
  {
    fault: "a stranger's grace counts from the entry alone",
    invariant: GRACE,
    file: "contracts/arena/Matching.sol",
    builds: STARTING,
    sound: "Queue.graceFrom(state, found.tickets[place])",
    broken: "state.bots[found.tickets[place]].enteredAt()",
  },
  {
    fault: "a stranger's battle has the short margin",
    invariant: GRACE,
    file: STARTING,
    sound: ".number, byStranger)",
    broken: ".number, false)",
  },
  {
    fault: "a dispute frees a fighter that has entered again",
    invariant: "a bot is in one state only",
    file: RECOURSE,
    sound: "= bot.withoutResult(",
    broken: "= bot.released().withoutResult(",
  },
  {
    fault: "a melted bot stays in its owner's balance",
    invariant: "each owner's balance is the bots that it has, and the token's events tell who has each",
    file: "contracts/arena/Owners.sol",
    builds: FORGE,
    sound: "--former.botCount;",
    broken: "",
  },
  {
    fault: "an added league opens at once",
    invariant: NOTICE,
    file: ADMIN,
    sound: "uint40(block.timestamp + notice)",
    broken: "uint40(block.timestamp)",
  },
  {
    fault: "a cooldown counts from the end of the window",
    invariant: "a bot rests from its settle as the rules say, and nothing else changes its cooldown",
    file: SETTLING,
    sound: ".coolingFrom(finalAt)",
    broken: ".coolingFrom(2 * finalAt - block.timestamp)",
  },
  {
    fault: "the Forge washes off a cooldown",
    invariant: "the Forge passes on a hot bot's cooldown",
    file: FORGE,
    sound: ".withCooldown(rung, finalAt)",
    broken: "",
  },
  {
    fault: "a result counts on any chain",
    invariant: "a result that an honest keeper or the Referee gave is right",
    file: SETTLING,
    sound: "Fingerprints.isRecent(state, fingerprint)",
    broken: "true",
  },
  {
    fault: "the grace for settling counts from the start",
    invariant: "a battle is resolved only when keepers have had its round for the grace period",
    file: RECOURSE,
    sound: "Battles.resolvableAt(terms, battle)",
    broken: "battle.startedAt() + terms.gracePeriod",
  },
  {
    fault: "a keeper's start sets Gauntlet's week",
    invariant: POOLS,
    file: STARTING,
    sound: "block.timestamp - youngest",
    broken: "0",
  },
  {
    fault: "no lots are drawn",
    invariant: POOLS,
    file: REPLAYS,
    builds: LENS,
    sound: "Draw.addLots(inputs.entrants, seed);",
    broken: "",
  },
  {
    fault: "a pause reverts a batch",
    invariant: "an action succeeds when it must, and fails only with a named error",
    file: STARTING,
    sound: "if (paused) reason = Skip.Paused;",
    // A sale is what reverts with `EnforcedPause`.
    broken: "Minting.takePayment(state, 0);",
  },
  {
    fault: "the pulse misses the queue",
    invariant: "the events tell who waits, and the pulse changes whenever the queue does",
    file: LENS,
    sound: "arena.queueDigest()",
    broken: "bytes32(0)",
  },
  {
    ...CUPS,
    fault: "a cup's pot counts the stakes of its empty places",
    invariant: "the balance covers all that is owed",
    file: PAYOUTS,
    sound: "uint256(cup.terms.stake) * cup.progress.entryCount",
    broken: "uint256(cup.terms.stake) * cup.terms.places",
  },
  {
    ...CUPS,
    fault: "a pause stops a cup's draw",
    invariant: "every cup ends",
    file: "contracts/cups/Judging.sol",
    sound: "cup.hasOpeningEnded()",
    broken: "cup.hasOpeningEnded() && !setup.arena.paused()",
  },
  {
    ...CUPS,
    fault: "a cup's credit can be withdrawn again",
    invariant: "each wei leaves once",
    file: PAYOUTS,
    sound: "state.credits[msg.sender] = 0;",
    broken: "",
  },
];

/** A mutant's gas and size do not matter, so it is built with hardly any of the optimizer's steps. */
function hastyConfig(): string {
  return readFileSync(CONFIG, "utf8")
    .replace("optimizer: {", 'optimizer: { details: { yulDetails: { optimizerSteps: "u:" } },')
    .replace('type: "edr-simulated",', 'type: "edr-simulated", allowUnlimitedContractSize: true,');
}

/** Whether random play breaks the mutant's own invariant. A failure of anything else does not count. */
async function isCaught(folder: string, mutant: Mutant): Promise<boolean> {
  const { invariant, file, builds = file, test = RANDOM_PLAY, sound, broken } = mutant;
  cpSync("artifacts", join(folder, "artifacts"), { recursive: true });
  writeFileSync(join(folder, file), readFileSync(file, "utf8").replace(sound, broken));
  writeFileSync(join(folder, CONFIG), hastyConfig());
  const messages: string[] = [];
  const build = [resolve(toolScript("hardhat")), "build", "--no-typechain", builds];
  if (!(await succeeds(build, { cwd: folder, onLine: (line) => messages.push(line) }))) {
    throw new Error(`The mutant of ${file} does not compile:\n${messages.join("\n")}`);
  }

  const args = ["--no-compile", test, "--grep", invariant];
  const { passed, output } = await testCopy(folder, args, { env: { UNTIL_BROKEN: invariant } });
  const caught = !passed && output.includes(`Broken: ${invariant}.`);
  if (!caught) console.error(output);
  return caught;
}

const stale = MUTANTS.filter(({ file, sound }) => readFileSync(file, "utf8").split(sound).length !== 2);
for (const { file, sound } of stale) {
  console.error(`${file} must hold \`${sound}\` exactly once. Update its mutant in scripts/mutants.ts.`);
}
if (stale.length > 0) process.exit(1);

const phrases = process.argv.slice(2);
const chosen = MUTANTS.filter(({ fault }) => phrases.length === 0 || phrases.some((words) => fault.includes(words)));
if (chosen.length === 0) {
  console.error(`error: No mutant's fault has the words "${phrases.join('" or "')}".`);
  process.exit(1);
}

console.error(`▸ Compiling and playing ${chosen.length} broken arenas, each in a temporary copy`);
for (const mutant of chosen) {
  const caught = await inCopy((folder) => isCaught(folder, mutant));
  console.log(`${caught ? "caught  " : "SURVIVED"}  ${mutant.fault} → ${mutant.invariant}`);
  if (!caught) process.exitCode = 1;
}
