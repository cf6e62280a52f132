import { decodeErrorResult, type DecodeErrorResultReturnType, isHex } from "viem";
import { layersOf } from "./causes.ts";
import { ether, moment } from "./format.ts";
import { errorsAbi } from "./generated/abis.ts";
import { BATTLE_STATUSES } from "./model/battle.ts";

/** A named error of any of the contracts, with its arguments. */
export type ContractError = DecodeErrorResultReturnType<typeof errorsAbi>;

const CUP_TERM_LIMITS: Readonly<Record<string, string>> = {
  closesAt: "A cup closes in the future, and at most 14 days ahead.",
  league: "No cups are held in that league.",
  places: "A cup has from 2 to 64 places.",
  generation: "A generation is from 0 to 9.",
  title: "A title has at most 64 bytes.",
  guests: "A list of guests has from 2 to 128 addresses.",
  linkKey: "A cup is for its guests or for whoever has its link, not both.",
};

const CUP_STATUS_WORDS = [
  "does not exist",
  "has not been drawn yet",
  "has been drawn",
  "has been won",
  "was called off",
];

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

type Sentences = { readonly [Of in ContractError as Of["errorName"]]?: (...args: NonNullable<Of["args"]>) => string };

const SENTENCES: Sentences = {
  WrongPayment: (sent, price) => `This costs exactly ${ether(price)}, and ${ether(sent)} was sent.`,
  PaymentRefused: (to) => `${to} does not accept ether. Name another address.`,
  NothingToWithdraw: () => "There is nothing to withdraw.",
  InvalidStarterCount: (_, most) => `Buy from 1 to ${most} starters at a time.`,
  ModuleNotInParents: (slot) => `None of the three bots has that module in slot ${slot + 1n}.`,
  WrongUniqueCount: (count) =>
    `A forged bot has at most two unique modules, and keeps at least one if it can. This one would have ${count}.`,
  WrongGeneration: (given, due) => `These three bots make one of generation ${due}, not ${given}.`,
  NoPredecessor: () => "This arena succeeds no other, so no bots can be brought over.",
  InvalidBotCount: (_, most) => `Bring over from 1 to ${most} bots at a time.`,
  IdsExhausted: () => "This arena has run out of ids.",
  EnforcedPause: () => "The arena is paused. You can still leave the queue and withdraw.",
  ExpectedPause: () => "The arena is not paused.",
  UnknownLeague: (league) => `This arena has no league ${league}.`,
  LeagueIsClosed: (league) => `League ${league} is closed to entries.`,
  LeagueNotOpenYet: (league, at) => `League ${league} opens at ${moment(at)}.`,
  InvalidReferee: (address) => `${address} is not a Referee contract.`,
  WrongSquadSize: (given, size) =>
    `A ticket in this league takes ${size} ${size === 1n ? "bot" : "bots"}, not ${given}.`,
  InvalidTactics: () => "This league does not allow those tactics.",
  ERC721NonexistentToken: (bot) => `There is no bot #${bot}.`,
  NotBotOwner: (bot, owner) => `Bot #${bot} belongs to ${owner}.`,
  ERC721IncorrectOwner: (_, bot) => `Bot #${bot} is not yours to move.`,
  ERC721InsufficientApproval: (_, bot) => `Bot #${bot} is not yours to move.`,
  ERC721InvalidReceiver: (to) => `${to} cannot receive bots.`,
  BotAlreadyEntered: (bot) => `Bot #${bot} is already in the queue or in a battle.`,
  BotCoolingDown: (bot, until) => `Bot #${bot} is cooling down until ${moment(until)}.`,
  BotRecordFull: (bot) => `Bot #${bot} has fought as many battles as a record can hold.`,
  BotLocked: (bot) => `Bot #${bot} cannot move while it is entered, or while its last battle can be disputed.`,
  TicketNotQueued: (ticket) => `Ticket #${ticket} is not in the queue: it has left, or its battle has started.`,
  TicketAlreadyNow: (ticket) => `Ticket #${ticket} is already set to fight now.`,
  InvalidTicketCount: (_, most) => `Enter from 1 to ${most} tickets at a time.`,
  NoSuchEcho: (league, poolClass, place) =>
    `The pool of league ${league} and class ${poolClass} has no echo in place ${place}.`,
  OwnableUnauthorizedAccount: (account) => `${account} is not the arena's admin.`,
  NotKeeper: (account) => `${account} is not an admitted keeper.`,
  BondTooSmall: (bond, needed) => `The bond is ${ether(bond)}, and this needs ${ether(needed)}.`,
  BondLocked: (until) => `The bond is held until the last dispute window closes, at ${moment(until)}.`,
  WrongBattleStatus: (battle, status) =>
    status === 0
      ? `There is no battle ${battle}.`
      : `Battle ${battle} is ${BATTLE_STATUSES[status - 1]}, so that cannot be done.`,
  TooEarly: (battle, from) => `That can be done for battle ${battle} from ${moment(from)}.`,
  DisputeWindowClosed: (battle, at) => `Battle ${battle} became final at ${moment(at)}.`,
  ResultIsRight: (battle) => `The Referee agrees with the result of battle ${battle}, so there is nothing to dispute.`,
  NoVerdict: (battle) => `The Referee gives no verdict for battle ${battle}, or the call has too little gas for it.`,
  BattleCanBeResolved: (battle) =>
    `Battle ${battle} has its round, so it cannot be called off. Have the Referee resolve it.`,
  TooLittleGas: (gas) => `The Referee must be asked first, which needs over ${gas} gas.`,
  MalformedSignature: (round) => `That is not the beacon's signature of round ${round}.`,
  WrongSignature: (round) => `That is not the beacon's signature of round ${round}.`,
  InvalidParameter: (name) => `The arena refuses this value of ${name}.`,
  InvalidCupTerm: (name) => CUP_TERM_LIMITS[name] ?? `Cups refuses this value of ${name}.`,
  StakesForbidden: () => "This arena's cups take no stakes. A host can still give a prize.",
  WrongCupStatus: (cup, status) => `Cup ${cup} ${CUP_STATUS_WORDS[status]}, so that cannot be done.`,
  EntriesClosed: (cup) => `Entries to cup ${cup} have closed: it is full, or its time is up.`,
  EntriesNotClosed: (cup, until) =>
    `Cup ${cup} takes entries until it is full, or until ${moment(until)}. None can be opened before.`,
  NotInvited: (cup, account) =>
    `${account} is not invited to cup ${cup}. Ask its host for the link, or use an account on its list.`,
  AlreadyInCup: (cup, account) => `${account} is already in cup ${cup}. The entry can be changed until entries close.`,
  NotInCup: (cup, account) => `${account} has no entry in cup ${cup}.`,
  TooManyChanges: () => "An entry can be changed or withdrawn three times in one block. Try again in the next.",
  MalformedSeal: () => "This entry is not sealed as a cup needs: it takes a hash, and a ciphertext of 160 bytes.",
  WrongTimelockRound: (given, due) =>
    `This entry is sealed until round ${given}, and the cup's is ${due}. Seal it again.`,
  TooFewEntries: (cup) => `Cup ${cup} closed with fewer than two entries. Call it off to get back what was paid.`,
  WrongOpening: (cup, entry) => `That secret does not open entry ${entry + 1} of cup ${cup}.`,
  OpeningEnded: (cup) => `The opening of cup ${cup} has ended.`,
  OpeningNotEnded: (cup) => `Cup ${cup} cannot be drawn until all its entries are open, or the time for opening is up.`,
  DrawReserved: (cup, until) => `Only a keeper can draw cup ${cup} until ${moment(until)}. Then anyone can.`,
  AlreadyJudged: (cup) => `Those fights of cup ${cup} have been judged already.`,
  NoSuchFight: (cup, fight) => `Fight ${fight + 1} of cup ${cup} is not known yet, or will never be fought.`,
  CannotCallOff: (cup) =>
    `Cup ${cup} cannot be called off. Its host can while nobody else is in, and anyone can if it closes with fewer than two entries, or drand gives it no round for 30 days.`,
  InvalidName: () =>
    "A name has 3 to 20 letters, digits, _ or -, begins with a letter, and does not look like an address.",
  NameTaken: (name, holder) => `The name ${name}, or one that looks like it, is taken by ${holder}.`,
};

/** A contract's error as a sentence for a person. */
export function explainContractError({ errorName, args = [] }: ContractError): string {
  const sentence = SENTENCES[errorName] as ((...args: readonly unknown[]) => string) | undefined;
  return sentence?.(...args) ?? `The contract refused: ${errorName}(${args.join(", ")}).`;
}
