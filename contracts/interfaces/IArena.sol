// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Battle, BattleRecord} from "../types/Battle.sol";
import {Bot, Mode} from "../types/Bot.sol";
import {Wings} from "../types/Echo.sol";
import {Genes} from "../types/Genes.sol";
import {Verdict} from "../types/Verdict.sol";
import {IArenaErrors} from "./IArenaErrors.sol";
import {IArenaEvents} from "./IArenaEvents.sol";
import {IBeacon} from "./IBeacon.sol";
import {Entrant, IReferee} from "./IReferee.sol";

/// @notice The first three are prices, which can change. The rest are fixed at deployment. Amounts are in wei and times in seconds.
struct Parameters {
    /// What a ticket costs.
    uint96 entryFee;
    uint96 starterPrice;
    /// The part of a live battle's four fees that pays for the work: half for starting it, half for settling it.
    /// An echo battle pays a quarter of it.
    uint96 keeperShare;
    /// What a keeper must have posted to start or settle.
    uint96 bond;
    /// What one upheld dispute takes from a bond.
    uint96 slash;
    /// The wait that widens a spread by one group each way.
    uint32 spreadStep;
    /// How far in the future a battle's round lies when it starts. A stranger's echo battle adds the grace period.
    uint32 margin;
    uint32 disputeWindow;
    /// How long keepers have a job to themselves before anyone may do it.
    uint32 gracePeriod;
    /// The length of one minute of the cooldown ladder.
    uint32 cooldownMinute;
}

/// @notice What release 2 adds to `Parameters`. The first is a price, and the rest are fixed at deployment.
struct ExtraParameters {
    uint96 forgePrice;
    /// How long a patient ticket waits for live rivals.
    uint32 patience;
    /// A smaller pool counts as this many places, and its empty ones give wild entrants.
    uint32 poolFloor;
    /// How long announced prices wait before they apply.
    uint32 priceNotice;
}

struct Prices {
    uint96 entryFee;
    uint96 starterPrice;
    uint96 forgePrice;
    uint96 keeperShare;
}

/// @notice One ticket of `enterMany`.
struct Entry {
    Mode mode;
    uint8 league;
    uint32[] squad;
    uint16 tactics;
}

struct League {
    IReferee referee;
    uint8 squadSize;
    uint16 tacticsCount;
    bool open;
    /// Open, in an arena that is not paused.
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
    /// That of the battle that the verdict was computed for.
    bytes8 fingerprint;
    Verdict verdict;
}

/// @notice The game: bots' records, the queue, battles and the money. A ticket's id is that of its first bot.
/// @dev Release 1's views and events list live tickets and live battles only. What includes echoes has other names.
interface IArena is IArenaEvents, IArenaErrors {
    // Players

    /// @notice Buys up to 50 starters for exactly their price. No receiver hook is called.
    function buyStarters(uint256 count) external payable returns (uint32 firstId);

    /// @notice Puts a squad in the live queue for exactly the fee. Its bots stay in the wallet, locked.
    /// @param squad As many bots as the league takes, the center first.
    function enter(uint8 league, uint32[] calldata squad, uint16 tactics) external payable;

    /// @notice `enter`, in any mode.
    function enterAs(Mode mode, uint8 league, uint32[] calldata squad, uint16 tactics) external payable;

    /// @notice Enters up to 50 tickets, all or none, for exactly their fees.
    function enterMany(Entry[] calldata entries) external payable;

    /// @notice Takes a waiting ticket out of the live queue, to fight echoes at once.
    function fightNow(uint32 ticket) external;

    /// @notice Withdraws a waiting ticket of any mode, and sends what it paid to `refundTo`.
    function leaveQueue(uint32 ticket, address payable refundTo) external;

    /// @notice Burns three of the caller's free bots, and mints one for exactly the Forge's price.
    /// @param genes The new bot's. Each module is one that a parent has in that slot. The generation is one better than
    /// the worst of the three, but 0 only if all three are.
    function forge(uint32[3] calldata parents, Genes genes) external payable returns (uint32 id);

    /// @notice Takes in up to 100 of the caller's free bots from `predecessor`, under new ids in the same order. They
    /// keep their genes, birth, records and heat. The caller must first approve this arena on the predecessor's Bots.
    /// The old tokens stay here for good. No pause affects it.
    function bringOver(uint32[] calldata formerIds) external returns (uint32 firstId);

    /// @notice Sends the caller's credit: refunds of voided battles, pay for work, and rewards for disputes.
    function withdraw(address payable to) external;

    // Battles

    /// @notice Starts each valid foursome, and skips each other one with an event. Anyone may start a foursome whose
    /// tickets have all waited for the grace period; a keeper need not wait.
    function start(uint32[4][] calldata foursomes) external;

    /// @notice Starts an echo battle for each ticket that wants to fight now or whose patience is over, and skips each
    /// other one with an event. Anyone may start a ticket that has waited for the grace period, and the battle's round
    /// then lies a grace period further ahead; a keeper need not wait.
    function startEchoBattles(uint32[] calldata tickets) external;

    /// @notice Records a keeper's results of either kind, unchecked, and mints the rewards. It skips, with an event, a battle that
    /// is not open, has another fingerprint, or whose round is neither known nor in `rounds`.
    function settle(SignedRound[] calldata rounds, Result[] calldata results) external;

    /// @notice `settle`, then `start`.
    function settleAndStart(
        SignedRound[] calldata rounds,
        Result[] calldata results,
        uint32[4][] calldata foursomes
    ) external;

    /// @notice `settleAndStart`, then `startEchoBattles`. With no results, it skips the settle. A pause makes it
    /// revert, so use `settle` then.
    function runBatch(
        SignedRound[] calldata rounds,
        Result[] calldata results,
        uint32[4][] calldata foursomes,
        uint32[] calldata echoTickets
    ) external;

    /// @notice Has the Referee replay a settled battle within its window. A wrong result is corrected, and its keeper
    /// suspended and slashed. A right one reverts.
    function dispute(uint32 battleId) external;

    /// @notice Has the Referee settle a battle that has been open for the margin and the grace period.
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

    /// @notice Stops buying, forging, entering and starting, and nothing else.
    function pause() external;

    function unpause() external;

    /// @notice Sets the prices that apply once the notice has passed. Four fees must exceed the keeper's share and a
    /// starter's price together. To call off an announcement, announce the prices in force.
    function announcePrices(Prices calldata announced) external;

    function withdrawEarnings(address payable to) external;

    // Views

    /// @notice The ERC-721 that says who owns each bot.
    function bots() external view returns (address);

    function beacon() external view returns (IBeacon);

    /// @notice The arena whose bots this one takes in, or zero.
    function predecessor() external view returns (IArena);

    /// @notice With the prices in force.
    function parameters() external view returns (Parameters memory);

    function extraParameters() external view returns (ExtraParameters memory);

    /// @return inForce The prices now.
    /// @return coming Those that have been announced, if `from` is not zero.
    /// @return from When they will apply.
    function prices() external view returns (Prices memory inForce, Prices memory coming, uint40 from);

    function paused() external view returns (bool);

    /// @notice What the admin may withdraw.
    function earnings() external view returns (uint152);

    function creditOf(address account) external view returns (uint256);

    /// @notice Bots and battles are numbered from 1, with no gaps, and leagues from 0.
    function botCount() external view returns (uint32);

    function battleCount() external view returns (uint32);

    /// @notice Of live battles.
    function openBattleCount() external view returns (uint32);

    function leagueCount() external view returns (uint8);

    /// @notice The address behind a battle's `worker`.
    function workerAt(uint32 number) external view returns (address);

    function botOf(uint256 id) external view returns (Bot);

    /// @notice Whether the bot is entered, or part of a result that can still be disputed. It cannot move until then.
    function isLocked(uint256 id) external view returns (bool);

    /// @notice Whether the ticket is in the live queue.
    function isQueued(uint32 ticket) external view returns (bool);

    /// @notice The ticket that this bot last entered on, as its center. It stays true until the bot or a wing enters
    /// again, which is after the battle's dispute window.
    function entrantOf(uint32 ticket) external view returns (Entrant memory);

    function battleOf(uint32 battleId) external view returns (BattleRecord memory);

    /// @notice A battle as it is stored. `Wings` is zero unless it is the echo battle of a squad.
    function wordsOf(uint32 battleId) external view returns (Battle, Wings);

    /// @notice The round that a battle is bound to.
    function roundOf(uint32 battleId) external view returns (uint64);

    /// @notice A hash of all the inputs of an open battle; zero for any other. A reorg can give a battle's id to other
    /// fighters while an honest result waits in the mempool. That result is then skipped, and does not become a lie.
    function anyFingerprintOf(uint32 battleId) external view returns (bytes8);

    /// @notice The same for a live battle, and zero for an echo battle. So a keeper that knows nothing of echoes can
    /// never have a result accepted for one.
    function fingerprintOf(uint32 battleId) external view returns (bytes8);

    /// @notice Walks back through the battles that have a result, in the order in which they got it. Begin with 0,
    /// which gives the last; the first gives 0.
    function settledBefore(uint32 battleId) external view returns (uint32);

    /// @notice How many echoes a league has in a class. Classes 0 to 9 are generations, and 10 is starters alone.
    function poolSize(uint8 league, uint8 poolClass) external view returns (uint32);

    /// @notice The battle whose ticket is the echo in this place of a pool, or zero.
    function poolBattle(uint8 league, uint8 poolClass, uint32 place) external view returns (uint32 battleId);

    function leagueOf(uint8 league) external view returns (League memory);

    function keeperOf(address keeper) external view returns (Keeper memory);

    /// @notice A page of the waiting tickets of every mode, by id. Begin with cursor 0; `next` is 0 after the last
    /// page. An earlier page may be short, or empty.
    /// @param limit From 1 to 1,000.
    function waitingTickets(uint256 cursor, uint256 limit) external view returns (uint32[] memory ids, uint256 next);

    /// @notice That page with only the live queue left in it.
    function queuedTickets(uint256 cursor, uint256 limit) external view returns (uint32[] memory ids, uint256 next);

    /// @notice A page of the open battles of both kinds, as `waitingTickets` pages.
    function allOpenBattles(uint256 cursor, uint256 limit) external view returns (uint32[] memory ids, uint256 next);

    /// @notice That page with only the live battles left in it.
    function openBattles(uint256 cursor, uint256 limit) external view returns (uint32[] memory ids, uint256 next);
}
