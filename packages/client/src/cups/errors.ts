import type { DecodeErrorResultReturnType } from "viem";
import { moment } from "../format.ts";
import type { errorsAbi } from "../generated/abis.ts";

const TERM_LIMITS: Readonly<Record<string, string>> = {
  closesAt: "A cup closes in the future, and at most 14 days ahead.",
  league: "No cups are held in that league.",
  places: "A cup has from 2 to 64 places.",
  generation: "A generation is from 0 to 9.",
  title: "A title has at most 64 bytes.",
  guests: "A list of guests has from 2 to 128 addresses.",
  linkKey: "A cup is for its guests or for whoever has its link, not both.",
};

const STATES = ["does not exist", "has not been drawn yet", "has been drawn", "has been won", "was called off"];

/** An error of Cups or Names as a sentence. Nothing, for any other. */
export function explainCupError({
  errorName,
  args,
}: DecodeErrorResultReturnType<typeof errorsAbi>): string | undefined {
  switch (errorName) {
    case "InvalidCupTerm":
      return TERM_LIMITS[args[0]];
    case "StakesForbidden":
      return "This arena's cups take no stakes. A host can still give a prize.";
    case "WrongCupStatus":
      return `Cup ${args[0]} ${STATES[args[1]]}, so that cannot be done.`;
    case "EntriesClosed":
      return `Entries to cup ${args[0]} have closed: it is full, or its time is up.`;
    case "EntriesNotClosed":
      return `Cup ${args[0]} takes entries until it is full, or until ${moment(args[1])}. None can be opened before.`;
    case "NotInvited":
      return `${args[1]} is not invited to cup ${args[0]}. Ask its host for the link, or use an account on its list.`;
    case "AlreadyInCup":
      return `${args[1]} is already in cup ${args[0]}. The entry can be changed until entries close.`;
    case "NotInCup":
      return `${args[1]} has no entry in cup ${args[0]}.`;
    case "TooManyChanges":
      return "An entry can be changed or withdrawn three times in one block. Try again in the next.";
    case "MalformedSeal":
      return "This entry is not sealed as a cup needs: it takes a hash, and a ciphertext of 160 bytes.";
    case "WrongTimelockRound":
      return `This entry is sealed until round ${args[0]}, and the cup's is ${args[1]}. Seal it again.`;
    case "TooFewEntries":
      return `Cup ${args[0]} closed with fewer than two entries. Call it off to get back what was paid.`;
    case "WrongOpening":
      return `That secret does not open entry ${args[1] + 1} of cup ${args[0]}.`;
    case "OpeningEnded":
      return `The opening of cup ${args[0]} has ended.`;
    case "OpeningNotEnded":
      return `Cup ${args[0]} cannot be drawn until all its entries are open, or the time for opening is up.`;
    case "DrawReserved":
      return `Only a keeper can draw cup ${args[0]} until ${moment(args[1])}. Then anyone can.`;
    case "AlreadyJudged":
      return `Those fights of cup ${args[0]} have been judged already.`;
    case "NoSuchFight":
      return `Fight ${args[1] + 1} of cup ${args[0]} is not known yet, or will never be fought.`;
    case "CannotCallOff":
      return `Cup ${args[0]} cannot be called off. Its host can while nobody else is in, and anyone can if it closes with fewer than two entries, or drand gives it no round for 30 days.`;
    case "InvalidName":
      return "A name has 3 to 20 letters, digits, _ or -, begins with a letter, and does not look like an address.";
    case "NameTaken":
      return `The name ${args[0]} is taken, by ${args[1]}.`;
    default:
      return undefined;
  }
}
