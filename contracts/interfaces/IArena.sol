// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {BattleRecord} from "../types/Battle.sol";
import {Bot} from "../types/Bot.sol";
import {Verdict} from "../types/Verdict.sol";
import {IArenaErrors} from "./IArenaErrors.sol";
import {IArenaEvents} from "./IArenaEvents.sol";
import {Entrant, IReferee} from "./IReferee.sol";

/// @notice Fixed at deployment. Amounts are in wei and times in seconds.
struct Parameters {
    /// What a ticket costs.
    uint96 entryFee;
    uint96 starterPrice;
    /// The part of a battle's four fees that pays for the work: half for starting it, half for settling it.
    uint96 keeperShare;
    /// What a keeper must have posted to start or settle.
    uint96 bond;
    /// What one upheld dispute takes from a bond.
    uint96 slash;
    /// The wait that widens a spread by one group each way.
    uint32 spreadStep;
    /// How far in the future a battle's round lies when it starts.
    uint32 margin;
    uint32 disputeWindow;
    /// How long keepers have a job to themselves before anyone may do it.
    uint32 gracePeriod;
    /// The length of one minute of the cooldown ladder.
    uint32 cooldownMinute;
}

struct League {
    IReferee referee;
    uint8 squadSize;
    uint16 tacticsCount;
    bool open;
    /// Open, in an arena that is not paused. Kept here so that an entry reads one word for both.
    bool takesEntries;
}

struct Keeper {
    bool admitted;
    /// When the dispute window of the last battle that it settled closes.
    uint40 bondLockedUntil;
    uint128 bond;
}

/// @notice A drand round, with its signature as `IBeacon.record` takes it.
struct SignedRound {
    uint64 round;
    bytes signature;
}

struct Result {
    uint32 battleId;
    /// `fingerprintOf` the battle that the verdict was computed for.
    bytes8 fingerprint;
    Verdict verdict;
}

/// @notice The game: bots' records, the queue, battles and the money. A ticket's id is that of its first bot.
interface IArena is IArenaEvents, IArenaErrors {
    // Players

    /// @notice Buys up to 50 starters for exactly their price. No receiver hook is called.
    function buyStarters(uint256 count) external payable returns (uint32 firstId);

    /// @notice Puts a squad in the queue for exactly the fee. Its bots stay in the wallet, locked.
    /// @param squad As many bots as the league takes, the center first.
    function enter(uint8 league, uint32[] calldata squad, uint16 tactics) external payable;

    /// @notice Takes a ticket out of the queue and sends its fee to `refundTo`.
    function leaveQueue(uint32 ticket, address payable refundTo) external;

    /// @notice Sends the caller's credit: refunds of voided battles, pay for work, and rewards for disputes.
    function withdraw(address payable to) external;

    // Battles

    /// @notice Starts each valid foursome, and skips each other one with an event. Anyone may start a foursome whose
    /// tickets have all waited for the grace period; a keeper need not wait.
    function start(uint32[4][] calldata foursomes) external;

    /// @notice Records a keeper's results, unchecked, and mints the rewards. It skips, with an event, a battle that
    /// is not open, has another fingerprint, or whose round is neither known nor in `rounds`.
    function settle(SignedRound[] calldata rounds, Result[] calldata results) external;

    /// @notice `settle`, then `start`.
    function settleAndStart(
        SignedRound[] calldata rounds,
        Result[] calldata results,
        uint32[4][] calldata foursomes
    ) external;

    /// @notice Has the Referee replay a settled battle within its window. A wrong result is corrected, and its keeper
    /// suspended and slashed. A right one reverts.
    function dispute(uint32 battleId) external;

    /// @notice Has the Referee settle a battle that keepers have left for the grace period after its round was due.
    /// @param signature That of the battle's round. It may be empty if the Beacon knows the round.
    function resolve(uint32 battleId, bytes calldata signature) external;

    /// @notice Ends a battle that has been open for 30 days. Its bots are freed and its fees credited to their owners.
    function voidBattle(uint32 battleId) external;

    // Keepers

    /// @notice Adds to a keeper's bond. It is the keeper's from then on.
    function postBond(address keeper) external payable;

    /// @notice Sends some of the caller's bond, once the window of the last battle that it settled has closed.
    function withdrawBond(uint256 amount, address payable to) external;

    // The admin

    function admitKeeper(address keeper) external;

    function removeKeeper(address keeper) external;

    function addLeague(IReferee referee) external returns (uint8 league);

    /// @notice Closes a league to entries for good. Its waiting tickets can still be started, or leave.
    function closeLeague(uint8 league) external;

    /// @notice Stops buying, entering and starting, and nothing else.
    function pause() external;

    function unpause() external;

    function withdrawEarnings(address payable to) external;

    // Views

    function parameters() external view returns (Parameters memory);

    function paused() external view returns (bool);

    /// @notice What the admin may withdraw.
    function earnings() external view returns (uint152);

    function creditOf(address account) external view returns (uint256);

    /// @notice Bots and battles are numbered from 1, with no gaps, and leagues from 0.
    function botCount() external view returns (uint32);

    function battleCount() external view returns (uint32);

    function openBattleCount() external view returns (uint32);

    function leagueCount() external view returns (uint8);

    /// @notice The address behind a battle's `worker`.
    function workerAt(uint32 number) external view returns (address);

    function botOf(uint256 id) external view returns (Bot);

    /// @notice Whether the bot is entered, or part of a result that can still be disputed. It cannot move until then.
    function isLocked(uint256 id) external view returns (bool);

    function isQueued(uint32 ticket) external view returns (bool);

    /// @notice The ticket that this bot last entered on, as its center. It stays true until the bot or a wing enters
    /// again, which is after the battle's dispute window.
    function entrantOf(uint32 ticket) external view returns (Entrant memory);

    function battleOf(uint32 battleId) external view returns (BattleRecord memory);

    /// @notice A hash of all the inputs of an open battle; zero for any other. A reorg can give a battle's id to other
    /// fighters while an honest result waits in the mempool. That result is then skipped, and does not become a lie.
    function fingerprintOf(uint32 battleId) external view returns (bytes8);

    function leagueOf(uint8 league) external view returns (League memory);

    function keeperOf(address keeper) external view returns (Keeper memory);

    /// @notice A page of the waiting tickets, by id. Begin with cursor 0; `next` is 0 after the last page.
    /// @param limit From 1 to 1,000.
    function queuedTickets(uint256 cursor, uint256 limit) external view returns (uint32[] memory ids, uint256 next);

    /// @notice A page of the open battles, as `queuedTickets` pages.
    function openBattles(uint256 cursor, uint256 limit) external view returns (uint32[] memory ids, uint256 next);
}
