// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {BattleStatus} from "../types/Battle.sol";
import {Bot, Mode} from "../types/Bot.sol";
import {Genes} from "../types/Genes.sol";
import {Verdict} from "../types/Verdict.sol";
import {IArenaErrors} from "./IArenaErrors.sol";
import {IArenaEvents} from "./IArenaEvents.sol";
import {IBeacon} from "./IBeacon.sol";
import {Entrant, IReferee} from "./IReferee.sol";

/// @notice The first three are prices, which can change. The rest are fixed at deployment. Amounts are in wei and times
/// in seconds.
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
    /// How far in the future a battle's round lies when it starts. A stranger's battle adds the grace period.
    uint32 margin;
    uint32 disputeWindow;
    /// How long keepers have a job to themselves, from when they could first do it.
    uint32 gracePeriod;
    /// The length of one minute of the cooldown ladder.
    uint32 cooldownMinute;
}

/// @notice The first is a price, and the rest are fixed at deployment. They stand apart because `Parameters` must be the
/// same in every version: `Cups` reads it from an arena of any.
struct ExtraParameters {
    uint96 forgePrice;
    /// How long a patient ticket waits for live rivals.
    uint32 patience;
    /// A smaller pool counts as this many places, and its empty ones give wild entrants.
    uint32 poolFloor;
    /// How long announced prices and added leagues wait before they apply.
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
    /// As many bots as the league takes, the center first.
    uint32[] squad;
    uint16 tactics;
}

struct League {
    IReferee referee;
    uint8 squadSize;
    uint16 tacticsCount;
    /// Its notice has passed, and it is not closed.
    bool open;
    /// Open, in an arena that is not paused.
    bool takesEntries;
    /// When its notice ends. Zero once it is closed.
    uint40 opensAt;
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
    Verdict verdict;
}

struct BattleRecord {
    /// An echo battle has one ticket, and zeros in the other places.
    uint32[4] tickets;
    uint8 league;
    uint40 startedAt;
    BattleStatus status;
    Verdict verdict;
    /// Zero if it has none.
    uint32 reward;
    /// Who started it while it is open, and who gave its result afterwards.
    address worker;
    /// The drand round that it is bound to.
    uint64 round;
    uint40 resolvableAt;
    /// Zero until it has a result.
    uint40 settledAt;
    /// An echo battle's class, and how many echoes that had when the battle started.
    uint8 poolClass;
    uint32 poolSize;
}

/// @notice The game: bots' records, the queue, battles and the money. A ticket's id is that of its first bot.
/// A battle has four tickets, or one that meets three echoes.
interface IArena is IArenaEvents, IArenaErrors {
    // Players

    /// @notice Buys up to 50 starters for exactly their price. No receiver hook is called.
    function buyStarters(uint256 count) external payable returns (uint32 firstId);

    /// @notice Enters up to 50 tickets, all or none, for exactly their fees. Their bots stay in the wallet, locked.
    function enterMany(Entry[] calldata entries) external payable;

    /// @notice Short for `enterMany` of one live ticket.
    function enter(uint8 league, uint32[] calldata squad, uint16 tactics) external payable;

    /// @notice Switches a waiting ticket to fight echoes at once.
    function fightNow(uint32 ticket) external;

    /// @notice Withdraws a waiting ticket, and sends what it paid to `refundTo`.
    function leaveQueue(uint32 ticket, address payable refundTo) external;

    /// @notice Burns three of the caller's free bots, and mints one for exactly the Forge's price.
    /// @param genes The new bot's. Each module is one that a parent has in that slot. The generation is one better than
    /// the worst of the three, but 0 only if all three are.
    function forge(uint32[3] calldata parents, Genes genes) external payable returns (uint32 id);

    /// @notice Takes in up to 100 of the caller's free bots from `predecessor`, under new ids in the same order. They
    /// keep their genes, birth, records and heat. The caller must first approve this arena on the predecessor's Bots.
    /// The old tokens stay here for good. No pause affects it. A bot whose genes, birth or heat no arena could have given
    /// it is refused.
    function bringOver(uint32[] calldata formerIds) external returns (uint32 firstId);

    /// @notice Sends the caller's credit: refunds of voided battles, pay for work, and rewards for disputes.
    function withdraw(address payable to) external;

    /// @notice For `bots` alone, whose transfers end here once it has checked them.
    function moveBot(uint256 id, address to) external;

    // Battles

    /// @notice Starts a battle for each valid match, and skips each other one with an event. A match is four tickets,
    /// or one and three zeros to meet echoes. Anyone may start what a keeper could have started a grace period ago,
    /// and the battle's round then lies a grace period further ahead.
    function start(uint32[4][] calldata matches) external;

    /// @notice Records a keeper's results, unchecked, and mints the rewards. It skips, with an event, a battle that is
    /// not open or whose round is neither known nor in `rounds`.
    /// @param fingerprint_ What `fingerprint` gave in the block where the keeper read these battles. If it is not one of
    /// this chain's last 16, every result is skipped.
    function settle(bytes32 fingerprint_, SignedRound[] calldata rounds, Result[] calldata results) external;

    /// @notice `settle`, then `start`. In a pause it settles, and skips the starts.
    function runBatch(
        bytes32 fingerprint_,
        SignedRound[] calldata rounds,
        Result[] calldata results,
        uint32[4][] calldata matches
    ) external;

    /// @notice Has the Referee replay a settled battle within its window. A wrong result is corrected, and its keeper
    /// suspended and slashed. A right one reverts.
    function dispute(uint32 battleId) external;

    /// @notice Has the Referee settle a battle whose round has been due for the grace period.
    /// @param signature That of the battle's round. It may be empty if the Beacon knows the round.
    function resolve(uint32 battleId, bytes calldata signature) external;

    /// @notice Ends a battle that has been open for 30 days. Its bots are freed and its fees credited to their owners.
    /// If the Beacon has its round, the Referee must fail to give a verdict, and the call needs about 8,500,000 gas.
    function voidBattle(uint32 battleId) external;

    // Keepers

    /// @notice Adds to a keeper's bond. It is the keeper's from then on.
    function postBond(address keeper) external payable;

    /// @notice Sends some of the caller's bond, once the window of the last battle that it settled has closed.
    function withdrawBond(uint256 amount, address payable to) external;

    // The admin

    function admitKeeper(address keeper) external;

    function removeKeeper(address keeper) external;

    /// @notice Adds a league, which opens once the notice has passed. Those that the constructor is given open at once.
    function addLeague(IReferee referee) external returns (uint8 league);

    /// @notice Closes a league to entries for good. Its waiting tickets can still be started, or leave.
    function closeLeague(uint8 league) external;

    /// @notice Stops buying, forging, entering and starting, and nothing else.
    function pause() external;

    function unpause() external;

    /// @notice Sets the prices that apply once the notice has passed. Four fees must exceed the keeper's share and a
    /// starter's price together, and the share must be under half of the slash. To call off an announcement, announce
    /// the prices in force.
    function announcePrices(Prices calldata announced) external;

    function withdrawEarnings(address payable to) external;

    // Views

    /// @notice The version of the contracts, which some rules follow.
    function version() external view returns (uint8);

    /// @notice The ERC-721 through which bots are approved and transferred.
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
    function earnings() external view returns (uint256);

    function creditOf(address account) external view returns (uint256);

    /// @notice Bots and battles are numbered from 1, with no gaps, and leagues from 0.
    function botCount() external view returns (uint32);

    function battleCount() external view returns (uint32);

    function openBattleCount() external view returns (uint32);

    function leagueCount() external view returns (uint8);

    function botOf(uint256 id) external view returns (Bot);

    /// @notice Who owns a bot. Zero if it is gone, or was never born.
    function holderOf(uint256 id) external view returns (address);

    function botCountOf(address account) external view returns (uint32);

    /// @notice Whether the bot is entered, or part of a result that can still be disputed. It cannot move until then,
    /// though a fighter may fight on.
    function isLocked(uint256 id) external view returns (bool);

    /// @notice Whether this bot is the center of a waiting ticket.
    function isQueued(uint32 ticket) external view returns (bool);

    /// @notice The latest of a waiting ticket's entry, its switch to now, and the end of the last pause. The keepers'
    /// grace period counts from then, or from when its patience ran out or its spread met its rivals'.
    function graceFrom(uint32 ticket) external view returns (uint256);

    /// @notice It changes whenever the queue does, and with little else. It costs the same however long the queue is.
    function queueDigest() external view returns (bytes32);

    /// @notice The battle of the last ticket that this bot entered. Zero if that has not started, or it was a wing.
    function battleOfTicket(uint32 ticket) external view returns (uint32 battleId);

    /// @notice A battle that does not exist has the status `None`.
    function battleOf(uint32 battleId) external view returns (BattleRecord memory);

    /// @return tickets The four or the one that paid for a battle, as they entered. They stay for ever.
    /// @return time The latest of their entry times, which is the time that the Referee is handed.
    function ticketsOf(uint32 battleId) external view returns (Entrant[] memory tickets, uint40 time);

    /// @notice A hash of the inputs of every battle so far. A reorg can give a battle's id to other fighters while an
    /// honest result waits to be mined. That result is then skipped, and does not become a lie.
    function fingerprint() external view returns (bytes32);

    /// @notice Walks back through the battles that have a result, in the order in which they got it. Begin with 0,
    /// which gives the last; the first gives 0.
    function settledBefore(uint32 battleId) external view returns (uint32);

    /// @notice How many echoes a league has in a class. Classes 0 to 9 are generations, and 10 is starters alone.
    /// A mixed squad adds 16 for each full 4 by which its average Power exceeds that of the generation.
    function poolSize(uint8 league, uint8 poolClass) external view returns (uint32);

    /// @notice The battle whose ticket is the echo in this place of a pool, or zero.
    function poolBattle(uint8 league, uint8 poolClass, uint32 place) external view returns (uint32 battleId);

    function leagueOf(uint8 league) external view returns (League memory);

    function keeperOf(address keeper) external view returns (Keeper memory);

    /// @notice Every keeper that was ever admitted, numbered from 1. Zero after the last.
    function workerAt(uint32 number) external view returns (address);

    /// @notice A page of the waiting tickets, by id. Begin with cursor 0; `next` is 0 after the last page. An earlier
    /// page may be short, or empty.
    /// @param limit From 1 to 1,000.
    function queuedTickets(uint256 cursor, uint256 limit) external view returns (uint32[] memory ids, uint256 next);

    /// @notice A page of the open battles, as `queuedTickets` pages.
    function openBattles(uint256 cursor, uint256 limit) external view returns (uint32[] memory ids, uint256 next);
}
