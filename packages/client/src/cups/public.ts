// Cups and nicknames in `botarena/client`.
import { LEAGUES, MAX_CUP_PLACES } from "#rules";
import { checked, checkedAsync, list, object, optional, where, whole } from "#rules/arguments";
import * as is from "../arguments.ts";
import { connection, deployment } from "../arguments.ts";
import * as client from "../index.ts";

export { CUP_FAULTS, cupsAbi, namesAbi, NoCupsError, NoSuchCupError } from "../index.ts";
export type {
  Cup,
  CupEntry,
  CupFault,
  CupFormat,
  CupPayout,
  CupPick,
  CupPlan,
  CupStage,
  CupStep,
  CupTerms,
  CupVerification,
  CupWaitOptions,
  CupWork,
  CupWorker,
  ReplayableFight,
  SealedEntry,
  SeenCup,
} from "../index.ts";

const id = whole(1, 2 ** 32 - 1);
const numbered = object({ id });
const leagueNames = LEAGUES.flatMap(({ key, rules }) => [key, rules]);
const league = where("a league's key or rules, such as war", (name) =>
  leagueNames.includes(String(name).toLowerCase()),
);
const secret = where(
  "the 32 hex digits of a link's key",
  (text) => typeof text === "string" && client.isLinkSecret(text),
);
const terms = object({ rules: is.text, closesAt: is.seconds, stake: is.big, prize: is.big });
const cup = object({ id, rules: is.text, entries: list(object()) });
const seenCup = object({ id, rules: is.text, entries: list(object()), seenAt: is.seconds });
const entry = object({ seal: is.hash, round: whole(1), ciphertext: is.hex, pass: is.hex });

// Hosting

export const cupTermsOf = checked(client.cupTermsOf, {
  deployment,
  plan: object({
    league,
    closesAt: whole(0, 2 ** 40 - 1),
    title: optional(is.text),
    places: optional(whole(2, MAX_CUP_PLACES)),
    format: optional(is.oneOf(client.CUP_FORMATS)),
    generation: optional(is.generation),
    stake: optional(is.big),
    prize: optional(is.big),
    hostPaysFees: optional(is.flag),
    linkKey: optional(is.address),
    guests: optional(list(is.address)),
  }),
});
export const hostCupCall = checked(client.hostCupCall, { deployment, terms, own: optional(entry) });
export const hostedCupId = checked(client.hostedCupId, { deployment, receipt: object({ logs: list(object()) }) });
export const callOffCupCall = checked(client.callOffCupCall, {
  deployment,
  cup: numbered,
  refundTo: optional(is.address),
});
export { createLinkSecret } from "../index.ts";
export const linkKeyOf = checked(client.linkKeyOf, { secret });
export const cupLinkOf = checked(client.cupLinkOf, { site: is.origin, id, secret: optional(secret) });
export const parseCupLink = checked(client.parseCupLink, { link: is.text });

// Entering

export const sealEntry = checkedAsync(client.sealEntry, {
  deployment,
  cup: terms,
  pick: object({
    entrant: is.address,
    squad: list(object({ id: optional(is.botId), modules: optional(is.modules) }), 1),
    tactics: optional(whole()),
    linkSecret: optional(secret),
  }),
});
export const enterCupCall = checked(client.enterCupCall, { deployment, cup, entry });
export const changeEntryCall = checked(client.changeEntryCall, { deployment, cup: numbered, entry });
export const leaveCupCall = checked(client.leaveCupCall, { deployment, cup: numbered, refundTo: is.address });
export const openEntryCall = checked(client.openEntryCall, { deployment, cup: seenCup, secret: is.hash });
export const readCupCredit = checkedAsync(client.readCupCredit, { connection, account: is.address });
export const withdrawCupCreditCall = checked(client.withdrawCupCreditCall, { deployment, to: is.address });

// Following

export const readCup = checkedAsync(client.readCup, { connection, id });
export const readNewestCups = checkedAsync(client.readNewestCups, {
  connection,
  page: optional(object({ before: optional(id), limit: optional(whole(1)) })),
});
export const cupStageOf = checked(client.cupStageOf, { deployment, cup, now: is.now });
export const fightsOf = checked(client.fightsOf, { cup });
export const potOf = checked(client.potOf, { cup });
export const payoutsOf = checked(client.payoutsOf, { deployment, cup });
export const nextCupWork = checkedAsync(client.nextCupWork, {
  connection,
  cup: seenCup,
  worker: object({ role: is.oneOf(["keeper", "anyone", "watcher"]), roundOf: is.callable, gas: optional(whole(1)) }),
});
export const waitForCup = checkedAsync(client.waitForCup, {
  connection,
  id,
  options: optional(object({ stages: optional(list(is.text)), fromBlock: optional(is.big), signal: is.signal })),
});
export const verifyCup = checkedAsync(client.verifyCup, { connection, id });

// Nicknames

export const setNicknameCall = checked(client.setNicknameCall, { deployment, name: is.text });
export const readNicknames = checkedAsync(client.readNicknames, { connection, accounts: list(is.address) });
export const readNicknameHolders = checkedAsync(client.readNicknameHolders, { connection, names: list(is.text) });
