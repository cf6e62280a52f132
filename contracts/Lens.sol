// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IERC721Errors} from "@openzeppelin/contracts/interfaces/draft-IERC6093.sol";
import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {Bytes} from "@openzeppelin/contracts/utils/Bytes.sol";
import {Rounds} from "./beacon/Rounds.sol";
import {Bots} from "./Bots.sol";
import {IArena, League} from "./interfaces/IArena.sol";
import {IArenaErrors} from "./interfaces/IArenaErrors.sol";
import {IBeacon} from "./interfaces/IBeacon.sol";
import {Entrant, Fighter, IReferee} from "./interfaces/IReferee.sol";
import {Replays} from "./Replays.sol";
import {Battle, BattleStatus} from "./types/Battle.sol";
import {Bot, BotLib} from "./types/Bot.sol";
import {shortened} from "./types/IdSet.sol";
import {Verdict} from "./types/Verdict.sol";

/// @notice The arena's state in few calls, for keepers and pages. The arena does not know that it exists.
/// @dev Every list is paged: begin with cursor 0, and go on until `next` is 0. A page may be empty and not the last.
contract Lens {
    struct BotView {
        uint32 id;
        /// Zero for a bot that is gone.
        address owner;
        Bot word;
        /// It is the first bot of a ticket in the live queue.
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
        /// An echo battle's rivals are not tokens: an id is 0 or 2^32 - 1 if wild, and has bit 31 set if newborn.
        uint32[4] tickets;
        bytes8 fingerprint;
        Verdict verdict;
        uint32 reward;
        uint40 settledAt;
        /// Who started it while it is open, and who settled it afterwards.
        address worker;
        /// As in `BattleStarted`, for as long as the battle is open or within its window. Then the bots move on, and
        /// this is empty. An echo battle has it, and its rivals' `tickets`, from when its round is known and for ever.
        Bot[] fighters;
    }

    /// @notice A battle of either kind. The fields after the first mean something for an echo battle only.
    struct AnyBattleView {
        BattleView battle;
        /// Its own ticket. The squad is empty in a live battle.
        Entrant ticket;
        uint32 poolSize;
        /// The battle that each rival came from. Zero for a wild one, and until the round is known.
        uint32[3] origins;
    }

    struct EchoView {
        uint32 battleId;
        uint40 startedAt;
        /// Who holds its center now; zero if that is gone.
        address owner;
        Entrant ticket;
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

    IArena public immutable arena;
    Bots private immutable _bots;
    IBeacon private immutable _beacon;
    uint256 private immutable _disputeWindow;

    error NoSuchEcho(uint8 league, uint8 poolClass, uint32 place);

    constructor(IArena arena_) {
        (arena, _bots, _beacon) = (arena_, Bots(arena_.bots()), arena_.beacon());
        _disputeWindow = arena_.parameters().disputeWindow;
    }

    function overview() public view returns (Overview memory) {
        LeagueView[] memory leagues = new LeagueView[](arena.leagueCount());
        for (uint8 id = 0; id < leagues.length; ++id) {
            League memory league = arena.leagueOf(id);
            leagues[id] = LeagueView(league, _rulesOf(league.referee), address(league.referee).codehash);
        }
        return
            Overview({
                time: uint40(block.timestamp),
                admin: Ownable(address(arena)).owner(),
                paused: arena.paused(),
                botCount: arena.botCount(),
                battleCount: arena.battleCount(),
                openBattleCount: arena.openBattleCount(),
                earnings: arena.earnings(),
                leagues: leagues
            });
    }

    /// @notice Lets an idle keeper or watcher see in one call that it has nothing new to read. Within one chain, the
    /// digest changes with every start and result, with the leagues, and with the account's standing and money. It
    /// misses what gives nobody new work: another's dispute, and the void of an echo battle.
    /// @param withQueue Also with the waiting tickets. That costs gas for each, which a watcher need not risk.
    function pulse(address account, bool withQueue) external view returns (uint40 time, bytes32 digest) {
        Overview memory all = overview();
        bytes memory counts = abi.encode(all.battleCount, all.openBattleCount, arena.settledBefore(0));
        bytes memory standing = abi.encode(arena.keeperOf(account), arena.creditOf(account), account.balance);
        digest = keccak256(abi.encode(all.paused, all.leagues, counts, standing));
        uint256 cursor = 0;
        for (bool more = withQueue; more; more = cursor != 0) {
            uint32[] memory ids;
            (ids, cursor) = arena.waitingTickets(cursor, MAX_SCAN);
            for (uint256 i = 0; i < ids.length; ++i)
                digest = keccak256(abi.encode(digest, ids[i], arena.botOf(ids[i])));
        }
        return (all.time, digest);
    }

    /// @notice The live queue.
    function queue(uint256 cursor, uint256 limit) external view returns (TicketView[] memory tickets, uint256 next) {
        uint32[] memory ids;
        (ids, next) = arena.queuedTickets(cursor, limit);
        return (_ticketViews(ids), next);
    }

    /// @notice The waiting tickets of every mode. The mode is in the center's word.
    function waitingTickets(uint256 cursor, uint256 limit) external view returns (TicketView[] memory, uint256) {
        (uint32[] memory ids, uint256 next) = arena.waitingTickets(cursor, limit);
        return (_ticketViews(ids), next);
    }

    /// @notice Live ones only.
    function openBattles(uint256 cursor, uint256 limit) external view returns (BattleView[] memory, uint256) {
        (uint32[] memory ids, uint256 next) = arena.openBattles(cursor, limit);
        return (battles(ids), next);
    }

    function allOpenBattles(uint256 cursor, uint256 limit) external view returns (AnyBattleView[] memory, uint256) {
        (uint32[] memory ids, uint256 next) = arena.allOpenBattles(cursor, limit);
        return (anyBattles(ids), next);
    }

    /// @notice Live ones only.
    function disputableBattles(uint256 cursor, uint256 limit) external view returns (BattleView[] memory, uint256) {
        (uint32[] memory ids, uint256 next) = _disputable(cursor, limit, false);
        return (battles(ids), next);
    }

    /// @notice The battles that a keeper settled and that can still be disputed, the last settled first.
    /// @param limit How many results to look at.
    function allDisputableBattles(
        uint256 cursor,
        uint256 limit
    ) external view returns (AnyBattleView[] memory, uint256) {
        (uint32[] memory ids, uint256 next) = _disputable(cursor, limit, true);
        return (anyBattles(ids), next);
    }

    /// @notice An account's bots, newest first, for when no indexer is at hand.
    /// @param limit How many bots to look at.
    function botsOf(address owner, uint256 cursor, uint256 limit) external view returns (BotView[] memory, uint256) {
        uint32[] memory ids = _scanBuffer(limit);
        uint256 count = 0;
        uint256 id = cursor == 0 ? arena.botCount() : cursor;
        for (uint256 scanned = 0; scanned < limit && id != 0; (++scanned, --id)) {
            if (owner != address(0) && _bots.holderOf(id) == owner) ids[count++] = uint32(id);
        }
        return (bots(shortened(ids, count)), id);
    }

    /// @notice Reverts for a bot that was never born.
    function bots(uint32[] memory ids) public view returns (BotView[] memory) {
        BotView[] memory views = new BotView[](ids.length);
        for (uint256 i = 0; i < ids.length; ++i) {
            views[i] = BotView(ids[i], _bots.holderOf(ids[i]), arena.botOf(ids[i]), arena.isQueued(ids[i]));
            require(views[i].word.bornAt() != 0, IERC721Errors.ERC721NonexistentToken(ids[i]));
        }
        return views;
    }

    /// @notice A battle that does not exist has the status `None`. An echo battle comes with no fingerprint.
    function battles(uint32[] memory ids) public view returns (BattleView[] memory) {
        BattleView[] memory views = new BattleView[](ids.length);
        for (uint256 i = 0; i < ids.length; ++i) {
            views[i] = _describe(ids[i]).battle;
            views[i].fingerprint = arena.fingerprintOf(ids[i]);
        }
        return views;
    }

    function anyBattles(uint32[] memory ids) public view returns (AnyBattleView[] memory views) {
        views = new AnyBattleView[](ids.length);
        for (uint256 i = 0; i < ids.length; ++i) {
            views[i] = _describe(ids[i]);
            views[i].battle.fingerprint = arena.anyFingerprintOf(ids[i]);
        }
    }

    /// @notice The echoes in these places of a pool, which must be filled.
    function echoes(
        uint8 league,
        uint8 poolClass,
        uint32[] calldata places
    ) external view returns (EchoView[] memory views) {
        views = new EchoView[](places.length);
        for (uint256 i = 0; i < places.length; ++i) {
            uint32 battleId = arena.poolBattle(league, poolClass, places[i]);
            require(battleId != 0, NoSuchEcho(league, poolClass, places[i]));
            (Battle battle, Entrant memory ticket) = Replays.echoOf(arena, battleId);
            views[i] = EchoView(battleId, battle.startedAt(), _bots.holderOf(battle.ticket(0)), ticket);
        }
    }

    /// @notice What a dispute would find under each seed, an echo battle's draw included. A live battle must be open or
    /// within its window.
    function verdictsOf(
        uint32[] calldata ids,
        bytes32[] calldata seeds
    ) external view returns (Verdict[] memory verdicts) {
        verdicts = new Verdict[](ids.length);
        for (uint256 i = 0; i < ids.length; ++i) verdicts[i] = Replays.verdictOf(arena, ids[i], seeds[i]);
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

    function _ticketViews(uint32[] memory ids) private view returns (TicketView[] memory tickets) {
        tickets = new TicketView[](ids.length);
        for (uint256 i = 0; i < ids.length; ++i) {
            Bot[] memory squad = new Bot[](arena.leagueOf(arena.botOf(ids[i]).league()).squadSize);
            _copySquad(ids[i], squad, 0);
            tickets[i] = TicketView(ids[i], _bots.ownerOf(ids[i]), squad);
        }
    }

    /// @dev The cursor is the next battle to look at.
    function _disputable(
        uint256 cursor,
        uint256 limit,
        bool withEchoes
    ) private view returns (uint32[] memory, uint256) {
        uint32[] memory ids = _scanBuffer(limit);
        uint256 count = 0;
        uint32 id = cursor == 0 ? arena.settledBefore(0) : uint32(cursor);
        for (uint256 scanned = 0; scanned < limit && id != 0; ++scanned) {
            (Battle battle, ) = arena.wordsOf(id);
            if (!_isWithinWindow(_settledAt(battle))) return (shortened(ids, count), 0);
            if (battle.status() == BattleStatus.Settled && (withEchoes || !battle.isEcho())) ids[count++] = id;
            id = arena.settledBefore(id);
        }
        return (shortened(ids, count), id);
    }

    function _describe(uint32 id) private view returns (AnyBattleView memory any) {
        (Battle battle, ) = arena.wordsOf(id);
        BattleView memory view_ = any.battle;
        (view_.id, view_.status, view_.league) = (id, battle.status(), battle.league());
        (view_.startedAt, view_.settledAt) = (battle.startedAt(), _settledAt(battle));
        (view_.verdict, view_.reward, view_.worker) = (
            battle.verdict(),
            battle.reward(),
            arena.workerAt(battle.worker())
        );
        view_.round = arena.roundOf(id);
        view_.randomness = _beacon.randomnessOf(view_.round);
        for (uint256 place = 0; place < battle.ticketCount(); ++place) view_.tickets[place] = battle.ticket(place);

        if (battle.isEcho()) {
            any.poolSize = battle.echo().poolSize();
            if (view_.randomness == 0) (, any.ticket) = Replays.echoOf(arena, id);
            else _describeDraw(any);
        } else if (view_.status == BattleStatus.Open || _isWithinWindow(view_.settledAt)) {
            uint256 squadSize = arena.leagueOf(view_.league).squadSize;
            view_.fighters = new Bot[](4 * squadSize);
            for (uint256 place = 0; place < 4; ++place)
                _copySquad(view_.tickets[place], view_.fighters, place * squadSize);
        }
    }

    /// @dev Writes the four entrants as the words of four tickets, which is how a live battle gives them.
    function _describeDraw(AnyBattleView memory any) private view {
        BattleView memory view_ = any.battle;
        Entrant[4] memory entrants;
        (entrants, any.origins) = Replays.draw(
            arena,
            view_.id,
            Rounds.seedOf(view_.randomness, address(arena), view_.id)
        );
        any.ticket = entrants[0];
        uint256 squadSize = any.ticket.squad.length;
        view_.fighters = new Bot[](4 * squadSize);
        for (uint256 index = 0; index < view_.fighters.length; ++index) {
            (Entrant memory entrant, uint256 place) = (entrants[index / squadSize], index % squadSize);
            Fighter memory bot = entrant.squad[place];
            if (place == 0) view_.tickets[index / squadSize] = bot.id;
            uint32 link = place + 1 < squadSize ? entrant.squad[place + 1].id : 0;
            view_.fighters[index] = BotLib.born(bot.genes, bot.bornAt).withTicket(
                view_.league,
                entrant.tactics,
                view_.startedAt,
                bot.heat,
                link,
                address(0)
            );
        }
    }

    /// @dev Zero for a battle that has no result.
    function _settledAt(Battle battle) private view returns (uint40) {
        if (battle.status() == BattleStatus.Open || battle.status() == BattleStatus.Voided) return 0;
        return battle.isEcho() ? battle.echo().settledAt() : uint40(arena.botOf(battle.reward()).bornAt());
    }

    function _copySquad(uint32 ticket, Bot[] memory words, uint256 first) private view {
        for (uint256 id = ticket; id != 0; id = words[first++].link()) words[first] = arena.botOf(id);
    }

    function _isWithinWindow(uint256 settledAt) private view returns (bool) {
        return settledAt != 0 && block.timestamp < settledAt + _disputeWindow;
    }

    function _scanBuffer(uint256 limit) private pure returns (uint32[] memory) {
        require(limit != 0 && limit <= MAX_SCAN, IArenaErrors.InvalidPageLimit(limit, MAX_SCAN));
        return new uint32[](limit);
    }
}
