import { decodeErrorResult, type DecodeErrorResultReturnType, isHex } from "viem";
import { explainCupError } from "./cups/errors.ts";
import { ether, moment } from "./format.ts";
import { errorsAbi } from "./generated/abis.ts";
import { BATTLE_STATUSES } from "./model/battle.ts";

/** A named error of any of the contracts, with its arguments. */
export type ContractError = DecodeErrorResultReturnType<typeof errorsAbi>;

const MAX_NESTING = 12;

interface Layer {
  readonly code?: unknown;
  readonly message?: unknown;
}

/** An error and everything that it wraps, outermost first. Nodes, wallets, wagmi and viem each wrap in their own way. */
export function* layersOf(error: unknown, depth = 0): Generator<Layer> {
  if (error === undefined || error === null) return;
  yield error;
  if (typeof error !== "object" || depth > MAX_NESTING) return;
  for (const key of ["raw", "cause", "data", "originalError", "error"]) {
    yield* layersOf((error as Record<string, unknown>)[key], depth + 1);
  }
}

/** The contract's own error behind a failed call or estimate, if there is one. */
export function contractErrorOf(error: unknown): ContractError | undefined {
  for (const data of layersOf(error)) {
    if (!isHex(data)) continue;
    try {
      return decodeErrorResult({ abi: errorsAbi, data });
    } catch {
      // Hex that is no error of ours, such as the call's own data.
    }
  }
  return undefined;
}

/** A contract's error as a sentence for a person. */
export function explainContractError(error: ContractError): string {
  const { errorName, args } = error;
  switch (errorName) {
    case "WrongPayment":
      return `This costs exactly ${ether(args[1])}, and ${ether(args[0])} was sent.`;
    case "PaymentRefused":
      return `${args[0]} does not accept ether. Name another address.`;
    case "NothingToWithdraw":
      return "There is nothing to withdraw.";
    case "InvalidStarterCount":
      return `Buy from 1 to ${args[1]} starters at a time.`;
    case "ModuleNotInParents":
      return `None of the three bots has that module in slot ${args[0] + 1n}.`;
    case "WrongUniqueCount":
      return `A forged bot has at most two unique modules, and keeps at least one if it can. This one would have ${args[0]}.`;
    case "WrongGeneration":
      return `These three bots make one of generation ${args[1]}, not ${args[0]}.`;
    case "NoPredecessor":
      return "This arena succeeds no other, so no bots can be brought over.";
    case "InvalidBotCount":
      return `Bring over from 1 to ${args[1]} bots at a time.`;
    case "IdsExhausted":
      return "This arena has run out of ids.";
    case "EnforcedPause":
      return "The arena is paused. You can still leave the queue and withdraw.";
    case "ExpectedPause":
      return "The arena is not paused.";
    case "UnknownLeague":
      return `This arena has no league ${args[0]}.`;
    case "LeagueIsClosed":
      return `League ${args[0]} is closed to entries.`;
    case "LeagueNotOpenYet":
      return `League ${args[0]} opens at ${moment(args[1])}.`;
    case "InvalidReferee":
      return `${args[0]} is not a Referee contract.`;
    case "WrongSquadSize":
      return `A ticket in this league takes ${args[1]} ${args[1] === 1n ? "bot" : "bots"}, not ${args[0]}.`;
    case "InvalidTactics":
      return "This league does not allow those tactics.";
    case "ERC721NonexistentToken":
      return `There is no bot #${args[0]}.`;
    case "NotBotOwner":
      return `Bot #${args[0]} belongs to ${args[1]}.`;
    case "ERC721IncorrectOwner":
    case "ERC721InsufficientApproval":
      return `Bot #${args[1]} is not yours to move.`;
    case "ERC721InvalidReceiver":
      return `${args[0]} cannot receive bots.`;
    case "BotAlreadyEntered":
      return `Bot #${args[0]} is already in the queue or in a battle.`;
    case "BotCoolingDown":
      return `Bot #${args[0]} is cooling down until ${moment(args[1])}.`;
    case "BotRecordFull":
      return `Bot #${args[0]} has fought as many battles as a record can hold.`;
    case "BotLocked":
      return `Bot #${args[0]} cannot move while it is entered, or while its last battle can be disputed.`;
    case "TicketNotQueued":
      return `Ticket #${args[0]} is not in the queue: it has left, or its battle has started.`;
    case "TicketAlreadyNow":
      return `Ticket #${args[0]} is already set to fight now.`;
    case "InvalidTicketCount":
      return `Enter from 1 to ${args[1]} tickets at a time.`;
    case "NoSuchEcho":
      return `The pool of league ${args[0]} and class ${args[1]} has no echo in place ${args[2]}.`;
    case "OwnableUnauthorizedAccount":
      return `${args[0]} is not the arena's admin.`;
    case "NotKeeper":
      return `${args[0]} is not an admitted keeper.`;
    case "BondTooSmall":
      return `The bond is ${ether(args[0])}, and this needs ${ether(args[1])}.`;
    case "BondLocked":
      return `The bond is held until the last dispute window closes, at ${moment(args[0])}.`;
    case "WrongBattleStatus":
      return args[1] === 0
        ? `There is no battle ${args[0]}.`
        : `Battle ${args[0]} is ${BATTLE_STATUSES[args[1] - 1]}, so that cannot be done.`;
    case "TooEarly":
      return `That can be done for battle ${args[0]} from ${moment(args[1])}.`;
    case "DisputeWindowClosed":
      return `Battle ${args[0]} became final at ${moment(args[1])}.`;
    case "ResultIsRight":
      return `The Referee agrees with the result of battle ${args[0]}, so there is nothing to dispute.`;
    case "NoVerdict":
      return `The Referee gives no verdict for battle ${args[0]}, or the call has too little gas for it.`;
    case "BattleCanBeResolved":
      return `Battle ${args[0]} has its round, so it cannot be called off. Have the Referee resolve it.`;
    case "TooLittleGas":
      return `The Referee must be asked first, which needs over ${args[0]} gas.`;
    case "MalformedSignature":
    case "WrongSignature":
      return `That is not the beacon's signature of round ${args[0]}.`;
    case "InvalidParameter":
      return `The arena refuses this value of ${args[0]}.`;
    default:
      return explainCupError(error) ?? `The contract refused: ${errorName}(${args?.join(", ") ?? ""}).`;
  }
}
