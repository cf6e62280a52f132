// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Bytes} from "@openzeppelin/contracts/utils/Bytes.sol";
import {Arena} from "./Arena.sol";
import {Bots} from "./Bots.sol";
import {IBeacon} from "./interfaces/IBeacon.sol";
import {IArenaErrors} from "./interfaces/IArenaErrors.sol";
import {League} from "./interfaces/IArena.sol";
import {IReferee} from "./interfaces/IReferee.sol";
import {BattleRecord, BattleStatus} from "./types/Battle.sol";
import {Bot} from "./types/Bot.sol";
import {Verdict} from "./types/Verdict.sol";

/// @notice The arena's state in few calls, for keepers and pages. The arena does not know that it exists.
/// @dev Every list is paged: begin with cursor 0, and go on until `next` is 0. A page may be empty and not the last.
contract Lens {
    struct BotView {
        uint32 id;
        address owner;
        Bot word;
        /// It is the first bot of a waiting ticket.
        bool queued;
    }

    struct TicketView {
        uint32 id;
        address owner;
        Bot[] squad;
    }

    struct BattleView {
        uint32 id;
        BattleStatus status;
        uint8 league;
        uint40 startedAt;
        uint64 round;
        /// Zero until the Beacon has the round.
        bytes32 randomness;
        uint32[4] tickets;
        bytes8 fingerprint;
        Verdict verdict;
        uint32 reward;
        uint40 settledAt;
        /// Who started it while it is open, and who settled it afterwards.
        address worker;
        /// As in `BattleStarted`, for as long as the battle is open or within its window. Then the bots move on, and
        /// this is empty.
        Bot[] fighters;
    }

    struct LeagueView {
        League league;
        /// Empty if the Referee does not name them in 32 bytes.
        string rules;
        /// Any contract can claim any rules. This tells whether the Referee is the published one.
        bytes32 codeHash;
    }

    struct Overview {
        uint40 time;
        address admin;
        bool paused;
        uint32 botCount;
        uint32 battleCount;
        uint32 openBattleCount;
        uint256 earnings;
        LeagueView[] leagues;
    }

    uint256 private constant MAX_SCAN = 1000;
    uint256 private constant RULES_GAS = 20_000;

    Arena public immutable arena;
    Bots private immutable _bots;
    IBeacon private immutable _beacon;
    uint256 private immutable _margin;
    uint256 private immutable _disputeWindow;

    constructor(Arena arena_) {
        (arena, _bots, _beacon) = (arena_, arena_.bots(), arena_.beacon());
        (_margin, _disputeWindow) = (arena_.parameters().margin, arena_.parameters().disputeWindow);
    }

    function overview() external view returns (Overview memory) {
        LeagueView[] memory leagues = new LeagueView[](arena.leagueCount());
        for (uint8 id = 0; id < leagues.length; ++id) {
            League memory league = arena.leagueOf(id);
            leagues[id] = LeagueView(league, _rulesOf(league.referee), address(league.referee).codehash);
        }
        return
            Overview({
                time: uint40(block.timestamp),
                admin: arena.owner(),
                paused: arena.paused(),
                botCount: arena.botCount(),
                battleCount: arena.battleCount(),
                openBattleCount: arena.openBattleCount(),
                earnings: arena.earnings(),
                leagues: leagues
            });
    }

    function queue(uint256 cursor, uint256 limit) external view returns (TicketView[] memory tickets, uint256 next) {
        uint32[] memory ids;
        (ids, next) = arena.queuedTickets(cursor, limit);
        tickets = new TicketView[](ids.length);
        for (uint256 i = 0; i < ids.length; ++i) {
            Bot[] memory squad = new Bot[](arena.leagueOf(arena.botOf(ids[i]).league()).squadSize);
            _copySquad(ids[i], squad, 0);
            tickets[i] = TicketView(ids[i], _bots.ownerOf(ids[i]), squad);
        }
    }

    function openBattles(uint256 cursor, uint256 limit) external view returns (BattleView[] memory, uint256) {
        (uint32[] memory ids, uint256 next) = arena.openBattles(cursor, limit);
        return (battles(ids), next);
    }

    /// @notice The battles that a keeper settled and that can still be disputed, the last settled first.
    /// @dev Rewards are born in the order of settling, so these are found among the newest bots.
    /// @param limit How many bots to look at.
    function disputableBattles(uint256 cursor, uint256 limit) external view returns (BattleView[] memory, uint256) {
        uint32[] memory ids = _scanBuffer(limit);
        uint256 count = 0;
        uint256 id = cursor == 0 ? arena.botCount() : cursor;
        for (uint256 scanned = 0; scanned < limit && id != 0; ++scanned) {
            Bot bot = arena.botOf(id);
            BattleRecord memory battle = arena.battleOf(bot.link());
            bool withinWindow = _isWithinWindow(bot.bornAt());
            if (withinWindow && battle.reward == id && battle.status == BattleStatus.Settled) ids[count++] = bot.link();
            id = withinWindow ? id - 1 : 0;
        }
        return (_battles(ids, count), id);
    }

    /// @notice An account's bots, newest first, for when no indexer is at hand.
    /// @param limit How many bots to look at.
    function botsOf(address owner, uint256 cursor, uint256 limit) external view returns (BotView[] memory, uint256) {
        uint32[] memory ids = _scanBuffer(limit);
        uint256 count = 0;
        uint256 id = cursor == 0 ? arena.botCount() : cursor;
        for (uint256 scanned = 0; scanned < limit && id != 0; (++scanned, --id)) {
            if (_bots.ownerOf(id) == owner) ids[count++] = uint32(id);
        }
        return (_botViews(ids, count), id);
    }

    /// @notice Reverts for a bot that does not exist.
    function bots(uint32[] calldata ids) external view returns (BotView[] memory) {
        return _botViews(ids, ids.length);
    }

    /// @notice A battle that does not exist has the status `None`.
    function battles(uint32[] memory ids) public view returns (BattleView[] memory) {
        return _battles(ids, ids.length);
    }

    /// @dev A Referee is the admin's choice and may be any code. If it could make the overview fail, it would blind
    /// the watchers of every league, so its gas and its answer are both capped.
    function _rulesOf(IReferee referee) private view returns (string memory) {
        bytes memory question = abi.encodeCall(IReferee.rules, ());
        // A short string's offset, length and text.
        uint256[3] memory answer;
        bool answered;
        // solhint-disable-next-line no-inline-assembly
        assembly ("memory-safe") {
            answered := staticcall(RULES_GAS, referee, add(question, 32), mload(question), answer, 96)
        }
        return answered && answer[1] <= 32 ? string(Bytes.slice(abi.encode(answer[2]), 0, answer[1])) : "";
    }

    function _botViews(uint32[] memory ids, uint256 count) private view returns (BotView[] memory views) {
        views = new BotView[](count);
        for (uint256 i = 0; i < count; ++i) {
            views[i] = BotView(ids[i], _bots.ownerOf(ids[i]), arena.botOf(ids[i]), arena.isQueued(ids[i]));
        }
    }

    function _battles(uint32[] memory ids, uint256 count) private view returns (BattleView[] memory views) {
        views = new BattleView[](count);
        for (uint256 i = 0; i < count; ++i) _describe(ids[i], views[i]);
    }

    function _describe(uint32 id, BattleView memory view_) private view {
        BattleRecord memory battle = arena.battleOf(id);
        (view_.id, view_.status, view_.league, view_.startedAt) = (id, battle.status, battle.league, battle.startedAt);
        (view_.verdict, view_.reward, view_.worker) = (battle.verdict, battle.reward, arena.workerAt(battle.worker));
        view_.fingerprint = arena.fingerprintOf(id);
        view_.round = _beacon.roundAt(battle.startedAt + _margin);
        view_.randomness = _beacon.randomnessOf(view_.round);
        view_.settledAt = uint40(arena.botOf(battle.reward).bornAt());

        bool frozen = battle.status == BattleStatus.Open || (battle.reward != 0 && _isWithinWindow(view_.settledAt));
        uint256 squadSize = frozen ? arena.leagueOf(battle.league).squadSize : 0;
        view_.fighters = new Bot[](4 * squadSize);
        for (uint256 place = 0; place < 4; ++place) {
            view_.tickets[place] = battle.tickets.ticket(place);
            if (frozen) _copySquad(view_.tickets[place], view_.fighters, place * squadSize);
        }
    }

    function _copySquad(uint32 ticket, Bot[] memory words, uint256 first) private view {
        for (uint256 id = ticket; id != 0; id = words[first++].link()) words[first] = arena.botOf(id);
    }

    function _isWithinWindow(uint256 settledAt) private view returns (bool) {
        return block.timestamp < settledAt + _disputeWindow;
    }

    function _scanBuffer(uint256 limit) private pure returns (uint32[] memory) {
        require(limit != 0 && limit <= MAX_SCAN, IArenaErrors.InvalidPageLimit(limit, MAX_SCAN));
        return new uint32[](limit);
    }
}
