import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inCopy, testCopy } from "./tasks/process.ts";

const RANDOM_PLAY = "test/contracts/invariants/random-play.test.ts";

/** Each is a fault put in on purpose, with the invariant that must notice it. */
const MUTANTS = [
  {
    fault: "a slash is paid out but stays in the bond",
    invariant: "the balance is exactly what is owed",
    file: "contracts/arena/Keepers.sol",
    sound: "keeper.bond -= uint128(slashed);",
    broken: "",
  },
  {
    fault: "the runner-up gets no loss",
    invariant: "total wins equal total losses",
    file: "contracts/types/Bot.sol",
    sound: "boutsWon == 2 ? 0",
    broken: "boutsWon != 0 ? 0",
  },
  {
    fault: "a battle mints a second reward",
    invariant: "each settled battle has one reward",
    file: "contracts/arena/Settling.sol",
    sound: "close(state, battleId);",
    broken: "close(state, battleId); terms.bots.mint(msg.sender, Roster.add(state, BotLib.born(genes)));",
  },
  {
    fault: "a ticket that leaves stays in the queue",
    invariant: "a bot is in one state only",
    file: "contracts/arena/Queue.sol",
    sound: "state.queue.remove(ticket);",
    broken: "",
  },
  {
    fault: "the lock ends with the battle, not with its window",
    invariant: "nothing locked moves",
    file: "contracts/types/Bot.sol",
    sound: "bot.isEntered() || block.timestamp < bot.finalAt()",
    broken: "bot.isEntered()",
  },
  {
    fault: "a pause stops voiding",
    invariant: "every bot and fee can be freed",
    file: "contracts/arena/Recourse.sol",
    sound: "Settling.close(state, battleId);",
    broken: "Settling.close(state, battleId); require(!state.paused, Errors.EnforcedPause());",
  },
];

/** Whether random play breaks the mutant's own invariant. A failure of anything else does not count. */
async function isCaught(
  folder: string,
  { invariant, file, sound, broken }: (typeof MUTANTS)[number],
): Promise<boolean> {
  const path = join(folder, file);
  const source = readFileSync(path, "utf8");
  writeFileSync(path, source.replace(sound, broken));
  const { passed, output } = await testCopy(folder, [RANDOM_PLAY, "--grep", invariant], { env: { RUNS: "4" } });
  writeFileSync(path, source);

  const caught = !passed && output.includes(`Broken: ${invariant}.`);
  if (!caught) console.error(output);
  return caught;
}

const stale = MUTANTS.filter(({ file, sound }) => readFileSync(file, "utf8").split(sound).length !== 2);
for (const { file, sound } of stale) {
  console.error(`${file} must hold \`${sound}\` exactly once. Update its mutant in scripts/mutants.ts.`);
}
if (stale.length > 0) process.exit(1);

console.error(`▸ Compiling and playing ${MUTANTS.length} broken arenas in a temporary copy (about a minute each)`);
await inCopy(async (folder) => {
  for (const mutant of MUTANTS) {
    const caught = await isCaught(folder, mutant);
    console.log(`${caught ? "caught  " : "SURVIVED"}  ${mutant.fault} → ${mutant.invariant}`);
    if (!caught) process.exitCode = 1;
  }
});
