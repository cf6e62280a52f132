import { type Command, Option } from "commander";
import type { KeyOptions } from "#node";
import type { AdminFlags } from "./actions.ts";
import type { ActionName } from "./perform.ts";
import { addPriceOptions, collect, etherAmount, examples, PRICE_NAMES, wholeNumber } from "../../flags.ts";
import { addKeyOptions, addNetworkOptions } from "../../settings.ts";

const LAST_LEAGUE = 254;
const TO = ["--to <address>", "who receives it (default: the account that signs)"] as const;
const TWIN = ["--twin <file>", "a TypeScript file with its rules, which is run and must agree with it"] as const;

/** A command that makes one call to the arena, as `actions.ts` describes it. */
function declareCall(parent: Command, usage: string, description: string, action: ActionName): Command {
  const command = parent.command(usage).description(description);
  return addKeyOptions(addNetworkOptions(command))
    .option("--print-call", "send nothing, and print the call as JSON, for a multisig")
    .action(async () => (await import("./perform.ts")).perform(action, command.args[0], command.opts<AdminFlags>()));
}

function declareKeepers(admin: Command): void {
  const keeper = admin.command("keeper").description("admit and remove keepers");
  declareCall(keeper, "admit <address>", "let an account start and settle battles, once it has a bond", "admitKeeper");
  declareCall(keeper, "remove <address>", "take that right away; the bond stays the keeper's", "removeKeeper");

  const bond = admin.command("bond").description("post and withdraw keepers' bonds");
  const post = declareCall(bond, "post [keeper]", "add to a keeper's bond, by default the signer's own", "postBond");
  post.option("--amount <ether>", "how much (default: what the bond lacks)", etherAmount);
  declareCall(bond, "withdraw", "take the signer's bond back, once its last dispute window has closed", "withdrawBond")
    .option("--amount <ether>", "how much (default: all of it)", etherAmount)
    .option(...TO);
}

function declareLeagues(admin: Command): void {
  const league = admin.command("league").description("check, add and close leagues");
  declareCall(
    league,
    "add <referee>",
    "add a league, by its Referee's address, its rules (gauntlet/2), or its name for the newest rules",
    "addLeague",
  ).option(...TWIN, collect);
  const check = league
    .command("check <address>")
    .description("hold a Referee to its contract, and print its code hash");
  addNetworkOptions(check)
    .option(...TWIN, collect)
    .action(async (address: string, flags: AdminFlags) => (await import("./referee.ts")).printCheck(address, flags));
  declareCall(league, "close", "close a league to entries, for good", "closeLeague")
    .argument("<id>", "the league's number in `arena status`", wholeNumber(0, LAST_LEAGUE))
    .option("--yes", "do not ask first");
  const deploy = league.command("deploy <name>").description("only deploy a league's Referee, for a multisig to add");
  addKeyOptions(addNetworkOptions(deploy)).action(async (name: string, flags: AdminFlags) =>
    (await import("./perform.ts")).deployRefereeAlone(name, flags),
  );
}

function declarePrices(admin: Command): void {
  const about = "announce new prices, which apply after the arena's notice; with no price, show them";
  const command = addPriceOptions(declareCall(admin, "prices", about, "announcePrices"));
  command
    .addOption(new Option("--cancel", "call off the change that is coming").conflicts([...PRICE_NAMES]))
    .action(async (flags: AdminFlags) => {
      const { perform, showPrices } = await import("./perform.ts");
      await ([...PRICE_NAMES, "cancel"].some((name) => name in flags)
        ? perform("announcePrices", "", flags)
        : showPrices(flags));
    });
}

function declareSend(admin: Command): void {
  const command = admin
    .command("send")
    .description("move ether out of the signer's account, such as a retired keeper's")
    .requiredOption("--to <address>", "who receives it")
    .option("--amount <ether>", "how much (default: all but a little for the fee)", etherAmount)
    .option("--yes", "do not ask first");
  addKeyOptions(addNetworkOptions(command)).action(async (flags: AdminFlags & { to: string }) =>
    (await import("./perform.ts")).sendEther(flags),
  );
}

function declareNewKey(admin: Command): void {
  admin
    .command("new-key <file>")
    .description("make a key, store it in an encrypted JSON keystore, and print its address")
    .option("--password-file <file>", "a file with the password, in place of ARENA_KEYSTORE_PASSWORD")
    .action(async (file: string, flags: KeyOptions) => {
      const { createKeystore, passwordOf } = await import("#node/keys/keystore");
      console.log(await createKeystore(file, passwordOf(flags.passwordFile)));
    });
}

export function declareAdmin(program: Command): void {
  const admin = program
    .command("admin")
    .description("manage keys, keepers, bonds, leagues, prices, the pause, withdrawals and the admin role")
    .addHelpText(
      "after",
      examples(
        "arena admin keeper admit $KEEPER --keystore admin.json --password-file password",
        "arena admin bond post",
        "arena admin prices --entry-fee 0.001",
        "arena admin withdraw earnings --to $TREASURY --print-call",
      ),
    );
  declareNewKey(admin);
  declareKeepers(admin);
  declareLeagues(admin);
  declarePrices(admin);
  declareSend(admin);
  declareCall(admin, "pause", "stop buying, forging, entering and starting, and nothing else", "pause");
  declareCall(admin, "unpause", "end the pause", "unpause");

  const withdraw = admin.command("withdraw").description("withdraw the arena's earnings, or the signer's credit");
  declareCall(withdraw, "earnings", "withdraw the admin's part of fees and sales", "withdrawEarnings").option(...TO);
  declareCall(withdraw, "credit", "withdraw the signer's pay, rewards and refunds, those of cups too", "withdrawCredit")
    .option(...TO)
    .option("--cups", "only those of cups, which --print-call otherwise leaves out");

  const handover = admin.command("handover").description("move the admin role in two steps, or give it up");
  declareCall(handover, "offer <address>", "offer the role; the admin keeps it until it is accepted", "offerAdmin");
  declareCall(handover, "accept", "accept the role, as the account that was offered it", "acceptAdmin");
  declareCall(handover, "cancel", "take the offer back", "cancelOffer");
  const renounce = declareCall(handover, "renounce", "give the role up for good, in a paused arena", "renounceAdmin");
  renounce.option("--yes", "do not ask first");
}
