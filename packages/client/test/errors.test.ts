import { expect } from "chai";
import { type Abi, encodeErrorResult, parseAbi, parseEther } from "viem";
import { contractErrorOf, errorsAbi, explainContractError } from "#client";

const ACCOUNT = `0x${"1".repeat(40)}`;
const OTHER = `0x${"2".repeat(40)}`;
const NOON = 1_800_014_400;
const AT_NOON = "2027-01-15 12:00:00 UTC";

function dataOf(errorName: string, args: unknown[] = [], abi: Abi = errorsAbi) {
  return encodeErrorResult({ abi, errorName, args });
}

function sentenceOf(data: string) {
  return explainContractError(contractErrorOf({ data })!);
}

/** Each error with its arguments, and what its sentence must say. */
const SENTENCES: [string, unknown[], string][] = [
  ["WrongPayment", [parseEther("1"), parseEther("0.0005")], "costs exactly 0.0005 ETH, and 1 ETH was sent"],
  ["PaymentRefused", [ACCOUNT], `${ACCOUNT} does not accept ether`],
  ["NothingToWithdraw", [ACCOUNT], "nothing to withdraw"],
  ["InvalidStarterCount", [51, 50], "from 1 to 50"],
  ["IdsExhausted", [], "run out of ids"],
  ["EnforcedPause", [], "is paused"],
  ["ExpectedPause", [], "is not paused"],
  ["UnknownLeague", [7], "no league 7"],
  ["LeagueIsClosed", [2], "League 2 is closed"],
  ["InvalidReferee", [ACCOUNT], `${ACCOUNT} is not a Referee`],
  ["WrongSquadSize", [3, 1], "takes 1 bot, not 3"],
  ["WrongSquadSize", [1, 3], "takes 3 bots, not 1"],
  ["InvalidTactics", [5, 1], "those tactics"],
  ["ERC721NonexistentToken", [9], "no bot #9"],
  ["NotBotOwner", [9, ACCOUNT], `Bot #9 belongs to ${ACCOUNT}`],
  ["ERC721IncorrectOwner", [ACCOUNT, 9, OTHER], "Bot #9 is not yours"],
  ["ERC721InsufficientApproval", [ACCOUNT, 9], "Bot #9 is not yours"],
  ["ERC721InvalidReceiver", [ACCOUNT], `${ACCOUNT} cannot receive`],
  ["BotAlreadyEntered", [9], "Bot #9 is already"],
  ["BotCoolingDown", [9, NOON], `Bot #9 is cooling down until ${AT_NOON}`],
  ["BotRecordFull", [9], "Bot #9 has fought"],
  ["BotLocked", [9], "Bot #9 cannot move"],
  ["TicketNotQueued", [9], "Ticket #9 is not in the queue"],
  ["OwnableUnauthorizedAccount", [ACCOUNT], `${ACCOUNT} is not the arena's admin`],
  ["NotKeeper", [ACCOUNT], `${ACCOUNT} is not an admitted keeper`],
  ["BondTooSmall", [parseEther("0.1"), parseEther("0.25")], "is 0.1 ETH, and this needs 0.25 ETH"],
  ["BondLocked", [NOON], AT_NOON],
  ["WrongBattleStatus", [4, 0], "no battle 4"],
  ["WrongBattleStatus", [4, 1], "Battle 4 is open"],
  ["WrongBattleStatus", [4, 5], "Battle 4 is voided"],
  ["TooEarly", [4, NOON], `battle 4 from ${AT_NOON}`],
  ["DisputeWindowClosed", [4, NOON], `Battle 4 became final at ${AT_NOON}`],
  ["ResultIsRight", [4], "agrees with the result of battle 4"],
  ["MalformedSignature", [77], "signature of round 77"],
  ["WrongSignature", [77], "signature of round 77"],
  ["InvalidParameter", ["slash"], "value of slash"],
];

describe("A contract's error", () => {
  it("is a sentence with its values in their places", () => {
    for (const [name, args, saying] of SENTENCES) {
      expect(sentenceOf(dataOf(name, args)), name)
        .to.include(saying)
        .and.match(/^[A-Z0].*\.$/);
    }
  });

  it("keeps its name and values where it has no sentence of its own", () => {
    expect(sentenceOf(dataOf("InvalidVerdict", [4, 8]))).to.equal("The contract refused: InvalidVerdict(4, 8).");
    expect(sentenceOf(dataOf("InvalidPeriod"))).to.equal("The contract refused: InvalidPeriod().");
    expect(sentenceOf(dataOf("Panic", [17], parseAbi(["error Panic(uint256)"])))).to.include("Panic(17)");
  });

  it("is found however a node or a wallet wraps it", () => {
    const data = dataOf("BotLocked", [9]);
    for (const error of [
      { code: 3, data },
      { code: -32603, data: { message: "reverted", data } },
      { code: -32603, data: { originalError: { code: 3, data } } },
      new Error("outer", { cause: { data: "0xdeadbeef", cause: { raw: data } } }),
      { error: { data } },
    ]) {
      expect(contractErrorOf(error)).to.deep.include({ errorName: "BotLocked", args: [9n] });
    }
  });

  it("is not found where there is none", () => {
    const endless: { cause?: unknown } = {};
    endless.cause = endless;
    for (const error of [undefined, null, "text", new Error("offline"), { code: 4001 }, { data: "0x" }, endless]) {
      expect(contractErrorOf(error)).to.equal(undefined);
    }
  });
});
