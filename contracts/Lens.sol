// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IERC721Errors} from "@openzeppelin/contracts/interfaces/draft-IERC6093.sol";
import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {Bytes} from "@openzeppelin/contracts/utils/Bytes.sol";
import {Rounds} from "./beacon/Rounds.sol";
import {BattleRecord, IArena, League} from "./interfaces/IArena.sol";
import {IArenaErrors} from "./interfaces/IArenaErrors.sol";
import {IBeacon} from "./interfaces/IBeacon.sol";
import {BattleInputs, Entrant, IReferee} from "./interfaces/IReferee.sol";
import {Replays} from "./Replays.sol";
import {BattleStatus} from "./types/Battle.sol";
import {Bot} from "./types/Bot.sol";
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
        /// It is the center of a waiting ticket.
        bool queued;
    }

    struct TicketView {
        uint32 id;
        address owner;
        uint40 graceFrom;
        Bot[] squad;
    }

    struct BattleView {
        uint32 id;
        BattleRecord record;
        /// Zero until the Beacon has the round.
        bytes32 randomness;
        /// What a result that is worked out from this view must be sent with.
        bytes32 fingerprint;
        /// The time that the Referee is handed.
        uint40 time;
        /// Until the Beacon has the round, the tickets that paid. Then all four entrants, as the Referee is handed them.
        Entrant[] entrants;
        /// The battle that each rival of an echo battle came from. Zero for a wild one, and until the round is known.
        uint32[3] origins;
    }

    struct EchoView {
        uint32 battleId;
        /// The time that its battle's Referee was handed.
        uint40 time;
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
    IBeacon private immutable _beacon;
    uint256 private immutable _disputeWindow;

    error NoSuchEcho(uint8 league, uint8 poolClass, uint32 place);

    constructor(IArena arena_) {
        (arena, _beacon) = (arena_, arena_.beacon());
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

    /// @notice Lets an idle keeper or watcher see in one call that it has nothing new to read, at a cost that does not
    /// grow with the queue. Within one chain, the digest changes with every start, result and void, with the leagues,
    /// and with the account's standing and money.
    /// @param withQueue Also with the waiting tickets, which are nothing to a watcher.
    function pulse(address account, bool withQueue) external view returns (uint40 time, bytes32 digest) {
        Overview memory all = overview();
        bytes memory counts = abi.encode(all.battleCount, all.openBattleCount, arena.settledBefore(0));
        bytes memory standing = abi.encode(arena.keeperOf(account), arena.creditOf(account), account.balance);
        bytes32 tickets = withQueue ? arena.queueDigest() : bytes32(0);
        return (all.time, keccak256(abi.encode(all.paused, all.leagues, counts, standing, tickets)));
    }

    /// @notice The waiting tickets.
    function queue(uint256 cursor, uint256 limit) external view returns (TicketView[] memory tickets, uint256 next) {
        uint32[] memory ids;
        (ids, next) = arena.queuedTickets(cursor, limit);
        tickets = new TicketView[](ids.length);
        for (uint256 i = 0; i < ids.length; ++i) {
            (uint32 id, Bot[] memory squad) = (ids[i], _squadOf(ids[i], 1));
            tickets[i] = TicketView(id, arena.holderOf(id), uint40(arena.graceFrom(id)), squad);
        }
    }

    function openBattles(uint256 cursor, uint256 limit) external view returns (BattleView[] memory, uint256) {
        (uint32[] memory ids, uint256 next) = arena.openBattles(cursor, limit);
        return (battles(ids), next);
    }

    /// @notice The battles that a keeper settled and that can still be disputed, the last settled first.
    /// @param cursor The next battle to look at.
    /// @param limit How many results to look at.
    function disputableBattles(uint256 cursor, uint256 limit) external view returns (BattleView[] memory, uint256) {
        uint32[] memory ids = _scanBuffer(limit);
        uint256 count = 0;
        uint32 id = cursor == 0 ? arena.settledBefore(0) : uint32(cursor);
        for (uint256 scanned = 0; scanned < limit && id != 0; ++scanned) {
            BattleRecord memory battle = arena.battleOf(id);
            bool isFinal = block.timestamp >= battle.settledAt + _disputeWindow;
            if (!isFinal && battle.status == BattleStatus.Settled) ids[count++] = id;
            id = isFinal ? 0 : arena.settledBefore(id);
        }
        return (battles(shortened(ids, count)), id);
    }

    /// @notice An account's bots, newest first, for when no indexer is at hand.
    /// @param limit How many bots to look at.
    function botsOf(address owner, uint256 cursor, uint256 limit) external view returns (BotView[] memory, uint256) {
        uint32[] memory ids = _scanBuffer(limit);
        uint256 count = 0;
        uint256 id = cursor == 0 ? arena.botCount() : cursor;
        for (uint256 scanned = 0; scanned < limit && id != 0; (++scanned, --id)) {
            if (owner != address(0) && arena.holderOf(id) == owner) ids[count++] = uint32(id);
        }
        return (bots(shortened(ids, count)), id);
    }

    /// @notice Reverts for a bot that was never born.
    function bots(uint32[] memory ids) public view returns (BotView[] memory) {
        BotView[] memory views = new BotView[](ids.length);
        for (uint256 i = 0; i < ids.length; ++i) {
            views[i] = BotView(ids[i], arena.holderOf(ids[i]), arena.botOf(ids[i]), arena.isQueued(ids[i]));
            require(views[i].word.bornAt() != 0, IERC721Errors.ERC721NonexistentToken(ids[i]));
        }
        return views;
    }

    /// @notice A battle that does not exist has the status `None`.
    function battles(uint32[] memory ids) public view returns (BattleView[] memory views) {
        views = new BattleView[](ids.length);
        bytes32 fingerprint = arena.fingerprint();
        for (uint256 i = 0; i < ids.length; ++i) {
            BattleView memory battle = views[i];
            (battle.id, battle.record, battle.fingerprint) = (ids[i], arena.battleOf(ids[i]), fingerprint);
            if (battle.record.status == BattleStatus.None) continue;
            battle.randomness = _beacon.randomnessOf(battle.record.round);
            if (battle.randomness == 0) (battle.entrants, battle.time) = arena.ticketsOf(battle.id);
            else _addDraw(battle);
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
            (Entrant[] memory tickets, uint40 time) = arena.ticketsOf(battleId);
            views[i] = EchoView(battleId, time, arena.holderOf(tickets[0].squad[0].id), tickets[0]);
        }
    }

    /// @notice What a dispute would find under each seed, the draw included.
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

    /// @dev The words of a waiting squad, filled in from this bot on, which is its `count`th.
    function _squadOf(uint256 id, uint256 count) private view returns (Bot[] memory squad) {
        Bot bot = arena.botOf(id);
        squad = bot.isLast() ? new Bot[](count) : _squadOf(bot.next(), count + 1);
        squad[count - 1] = bot;
    }

    function _addDraw(BattleView memory battle) private view {
        bytes32 seed = Rounds.seedOf(battle.randomness, address(arena), battle.id);
        BattleInputs memory inputs;
        (inputs, battle.origins) = Replays.inputsOf(arena, battle.id, battle.record, seed);
        (battle.time, battle.entrants) = (inputs.startedAt, new Entrant[](inputs.entrants.length));
        for (uint256 place = 0; place < inputs.entrants.length; ++place)
            battle.entrants[place] = inputs.entrants[place];
    }

    function _scanBuffer(uint256 limit) private pure returns (uint32[] memory) {
        require(limit != 0 && limit <= MAX_SCAN, IArenaErrors.InvalidPageLimit(limit, MAX_SCAN));
        return new uint32[](limit);
    }
}
