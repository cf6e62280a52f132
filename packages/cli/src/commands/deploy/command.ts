import { type Command, Option } from "commander";
import { DAY } from "../../limits.ts";
import type { DeployFlags } from "./plan.ts";
import { addPriceOptions, collect, etherAmount, examples, wholeNumber } from "../../flags.ts";
import { addKeyOptions, addNetworkOptions } from "../../settings.ts";

export function declareDeploy(program: Command): void {
  const command = program
    .command("deploy")
    .description("deploy an arena and write its record, or finish a deployment that was interrupted")
    .option("--keeper <address>", "a keeper to admit; may be repeated", collect)
    .option("--admin <address>", "offer the admin role to this account, such as a multisig, which must accept it")
    .option("--succeeds <record>", "take in the bots of the arena that this record or site describes")
    .option("--add-cups", "deploy no arena, but add cups and nicknames to the one of the record, of any version")
    .addOption(
      new Option("--beacon <name>", "the source of randomness")
        .choices(["quicknet", "development"])
        .default("quicknet"),
    )
    .option("--dry-run", "check everything, show the parameters and the cost, and send nothing")
    .option("--yes", "do not ask before sending");
  addKeyOptions(addNetworkOptions(command)).optionsGroup(
    "Parameters, of which only the four prices can change later (--dry-run shows the defaults):",
  );
  addPriceOptions(command)
    .option("--bond <ether>", "what a keeper must post", etherAmount)
    .option("--slash <ether>", "what one upheld dispute takes from a bond", etherAmount)
    .option("--spread-step <seconds>", "the wait that widens a ticket's spread", wholeNumber(1, 7 * DAY))
    .option("--margin <seconds>", "how far ahead a battle's round lies when it starts", wholeNumber(1, DAY))
    .option("--dispute-window <seconds>", "how long a result can be disputed", wholeNumber(1, 30 * DAY))
    .option("--grace-period <seconds>", "how long keepers have a job to themselves", wholeNumber(0, 7 * DAY))
    .option("--cooldown-minute <seconds>", "the length of a minute of cooldown", wholeNumber(1, 3600))
    .option("--patience <seconds>", "how long a patient ticket waits for live rivals", wholeNumber(0, 7 * DAY))
    .option("--pool-floor <places>", "the size to which wild bots fill a pool of echoes", wholeNumber(1, 65_536))
    .option("--price-notice <seconds>", "how long announced prices wait before they apply", wholeNumber(1, 365 * DAY))
    .option("--running-fee <ether>", "what a place in a cup costs, for whoever opens and judges", etherAmount)
    .option("--forbid-stakes", "let no cup take a stake from its entrants; a host can still give a prize")
    .addHelpText(
      "after",
      examples(
        "arena deploy --keystore admin.json --password-file password --dry-run",
        "arena deploy --keeper $KEEPER --admin $MULTISIG --dispute-window 21600",
        "arena deploy --add-cups --forbid-stakes",
      ),
    )
    .action(async (flags: DeployFlags) => {
      const typed = Object.entries(flags).filter(([name]) => command.getOptionValueSource(name) === "cli");
      await (await import("./run.ts")).deploy(flags, Object.fromEntries(typed));
    });
}
