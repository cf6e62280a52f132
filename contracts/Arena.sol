// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Ownable, Ownable2Step} from "@openzeppelin/contracts/access/Ownable2Step.sol";
import {Admin} from "./arena/Admin.sol";
import {Battles} from "./arena/Battles.sol";
import {EchoStart} from "./arena/EchoStart.sol";
import {Forge} from "./arena/Forge.sol";
import {Keepers} from "./arena/Keepers.sol";
import {LiveStart} from "./arena/LiveStart.sol";
import {Pages} from "./arena/Pages.sol";
import {Pricing} from "./arena/Pricing.sol";
import {Queue} from "./arena/Queue.sol";
import {Recourse} from "./arena/Recourse.sol";
import {Roster} from "./arena/Roster.sol";
import {Settling} from "./arena/Settling.sol";
import {LeagueState, PriceList, State, Terms, VOID_AFTER_SECONDS, Worker} from "./arena/State.sol";
import {Succession} from "./arena/Succession.sol";
import {Treasury} from "./arena/Treasury.sol";
import {Bots} from "./Bots.sol";
import {
    Entry,
    ExtraParameters,
    IArena,
    Keeper,
    League,
    Parameters,
    Prices,
    Result,
    SignedRound
} from "./interfaces/IArena.sol";
import {IArtwork} from "./interfaces/IArtwork.sol";
import {IBeacon} from "./interfaces/IBeacon.sol";
import {Entrant, IReferee} from "./interfaces/IReferee.sol";
import {Battle, BattleRecord, BattleStatus} from "./types/Battle.sol";
import {Bot, Mode} from "./types/Bot.sol";
import {Wings} from "./types/Echo.sol";
import {Genes} from "./types/Genes.sol";

/// @notice Botarena's table of contents. `IArena` documents each function, `arena/State.sol` is all that it stores,
/// and every other file of `arena/` is one job, done on that state.
contract Arena is IArena, Ownable2Step {
    uint256 public constant VOID_AFTER = VOID_AFTER_SECONDS;
    uint256 private constant MAX_ENTRIES = 50;

    address public immutable bots;
    IBeacon public immutable beacon;
    IArena public immutable predecessor;
    uint256 private immutable _genesisTime;
    uint256 private immutable _period;
    uint96 private immutable _bond;
    uint96 private immutable _slash;
    uint32 private immutable _spreadStep;
    uint32 private immutable _margin;
    uint32 private immutable _disputeWindow;
    uint32 private immutable _gracePeriod;
    uint32 private immutable _cooldownMinute;
    uint32 private immutable _patience;
    uint32 private immutable _poolFloor;
    uint32 private immutable _priceNotice;

    State private _state;

    constructor(
        Parameters memory terms,
        ExtraParameters memory extras,
        IBeacon beacon_,
        IArtwork artwork,
        address admin,
        IArena predecessor_
    ) Ownable(admin) {
        Pricing.set(_state, Prices(terms.entryFee, terms.starterPrice, extras.forgePrice, terms.keeperShare), 0);
        require(terms.slash != 0 && terms.slash <= terms.bond, InvalidParameter("slash"));
        require(terms.spreadStep != 0, InvalidParameter("spreadStep"));
        require(terms.margin != 0, InvalidParameter("margin"));
        require(terms.disputeWindow != 0, InvalidParameter("disputeWindow"));
        require(uint256(terms.margin) + terms.gracePeriod < VOID_AFTER, InvalidParameter("gracePeriod"));
        require(terms.cooldownMinute != 0, InvalidParameter("cooldownMinute"));
        require(extras.poolFloor != 0, InvalidParameter("poolFloor"));
        require(extras.priceNotice != 0, InvalidParameter("priceNotice"));

        (bots, beacon, predecessor) = (address(new Bots(artwork)), beacon_, predecessor_);
        (_genesisTime, _period) = (beacon_.genesisTime(), beacon_.period());
        (_bond, _slash, _spreadStep, _margin) = (terms.bond, terms.slash, terms.spreadStep, terms.margin);
        (_disputeWindow, _gracePeriod, _cooldownMinute) = (
            terms.disputeWindow,
            terms.gracePeriod,
            terms.cooldownMinute
        );
        (_patience, _poolFloor, _priceNotice) = (extras.patience, extras.poolFloor, extras.priceNotice);
    }

    // Players

    function buyStarters(uint256 count) external payable returns (uint32 firstId) {
        return Roster.sellStarters(_state, _terms(), count);
    }

    function enter(uint8 league, uint32[] calldata squad, uint16 tactics) external payable {
        Treasury.requirePayment(_enter(Mode.Live, league, squad, tactics));
    }

    function enterAs(Mode mode, uint8 league, uint32[] calldata squad, uint16 tactics) external payable {
        Treasury.requirePayment(_enter(mode, league, squad, tactics));
    }

    function enterMany(Entry[] calldata entries) external payable {
        require(entries.length != 0 && entries.length <= MAX_ENTRIES, InvalidTicketCount(entries.length, MAX_ENTRIES));
        uint256 fees = 0;
        for (uint256 i = 0; i < entries.length; ++i) {
            Entry calldata entry = entries[i];
            fees += _enter(entry.mode, entry.league, entry.squad, entry.tactics);
        }
        Treasury.requirePayment(fees);
    }

    function fightNow(uint32 ticket) external {
        Queue.fightNow(_state, Bots(bots), ticket);
    }

    function leaveQueue(uint32 ticket, address payable refundTo) external {
        Queue.leaveQueue(_state, Bots(bots), ticket, refundTo);
    }

    function forge(uint32[3] calldata parents, Genes genes) external payable returns (uint32 id) {
        return Forge.forge(_state, Bots(bots), _cooldownMinute, parents, genes);
    }

    function bringOver(uint32[] calldata formerIds) external returns (uint32 firstId) {
        return Succession.bringOver(_state, Bots(bots), predecessor, formerIds);
    }

    function withdraw(address payable to) external {
        Treasury.withdrawCredit(_state, to);
    }

    // Battles

    function start(uint32[4][] calldata foursomes) public {
        LiveStart.start(_state, _terms(), foursomes);
    }

    function startEchoBattles(uint32[] calldata tickets) public {
        EchoStart.start(_state, _terms(), tickets);
    }

    function settle(SignedRound[] calldata rounds, Result[] calldata results) public {
        Settling.settle(_state, _terms(), rounds, results);
    }

    function settleAndStart(
        SignedRound[] calldata rounds,
        Result[] calldata results,
        uint32[4][] calldata foursomes
    ) external {
        settle(rounds, results);
        start(foursomes);
    }

    function runBatch(
        SignedRound[] calldata rounds,
        Result[] calldata results,
        uint32[4][] calldata foursomes,
        uint32[] calldata echoTickets
    ) external {
        if (results.length != 0) settle(rounds, results);
        start(foursomes);
        startEchoBattles(echoTickets);
    }

    function dispute(uint32 battleId) external {
        Recourse.dispute(_state, _terms(), battleId);
    }

    function resolve(uint32 battleId, bytes calldata signature) external {
        Recourse.resolve(_state, _terms(), battleId, signature);
    }

    function voidBattle(uint32 battleId) external {
        Recourse.voidBattle(_state, _terms(), battleId);
    }

    // Keepers

    function postBond(address keeper) external payable {
        Keepers.postBond(_state, keeper);
    }

    function withdrawBond(uint256 amount, address payable to) external {
        Keepers.withdrawBond(_state, amount, to);
    }

    // The admin

    function admitKeeper(address keeper) external onlyOwner {
        Keepers.admit(_state, keeper);
    }

    function removeKeeper(address keeper) external onlyOwner {
        Keepers.remove(_state, keeper);
    }

    function addLeague(IReferee referee) external onlyOwner returns (uint8 league) {
        return Admin.addLeague(_state, referee);
    }

    function closeLeague(uint8 league) external onlyOwner {
        Admin.closeLeague(_state, league);
    }

    function pause() external onlyOwner {
        Admin.setPaused(_state, true);
    }

    function unpause() external onlyOwner {
        Admin.setPaused(_state, false);
    }

    function announcePrices(Prices calldata announced) external onlyOwner {
        Admin.announcePrices(_state, announced, _priceNotice);
    }

    function withdrawEarnings(address payable to) external onlyOwner {
        Treasury.withdrawEarnings(_state, to);
    }

    // Views

    function parameters() external view returns (Parameters memory) {
        PriceList storage list = Pricing.inForce(_state);
        return
            Parameters({
                entryFee: list.entryFee,
                starterPrice: list.starterPrice,
                keeperShare: list.keeperShare,
                bond: _bond,
                slash: _slash,
                spreadStep: _spreadStep,
                margin: _margin,
                disputeWindow: _disputeWindow,
                gracePeriod: _gracePeriod,
                cooldownMinute: _cooldownMinute
            });
    }

    function extraParameters() external view returns (ExtraParameters memory) {
        return ExtraParameters(Pricing.inForce(_state).forgePrice, _patience, _poolFloor, _priceNotice);
    }

    function prices() external view returns (Prices memory inForce, Prices memory coming, uint40 from) {
        from = _state.newestPrices.from;
        return (
            Pricing.unpack(Pricing.inForce(_state)),
            Pricing.unpack(_state.newestPrices),
            from > block.timestamp ? from : 0
        );
    }

    function paused() external view returns (bool) {
        return _state.paused;
    }

    function earnings() external view returns (uint152) {
        return _state.earnings;
    }

    function creditOf(address account) external view returns (uint256) {
        return _state.credit[account];
    }

    function botCount() external view returns (uint32) {
        return _state.botCount;
    }

    function botOf(uint256 id) external view returns (Bot) {
        return _state.bots[id];
    }

    function isLocked(uint256 id) external view returns (bool) {
        return _state.bots[id].isLocked();
    }

    function isQueued(uint32 ticket) external view returns (bool) {
        return Queue.isInLiveQueue(_state, ticket);
    }

    function waitingTickets(uint256 cursor, uint256 limit) external view returns (uint32[] memory, uint256) {
        return Pages.tickets(_state, cursor, limit, false);
    }

    function queuedTickets(uint256 cursor, uint256 limit) external view returns (uint32[] memory, uint256) {
        return Pages.tickets(_state, cursor, limit, true);
    }

    function entrantOf(uint32 ticket) external view returns (Entrant memory entrant) {
        return Queue.entrantOf(_state, ticket);
    }

    function battleCount() external view returns (uint32) {
        return _state.battleCount;
    }

    function battleOf(uint32 battleId) external view returns (BattleRecord memory) {
        return _state.battles[battleId].unpack();
    }

    function wordsOf(uint32 battleId) external view returns (Battle, Wings) {
        return (_state.battles[battleId], _state.echoWings[battleId]);
    }

    function roundOf(uint32 battleId) external view returns (uint64) {
        return Battles.roundOf(_terms(), _state.battles[battleId]);
    }

    function anyFingerprintOf(uint32 battleId) public view returns (bytes8) {
        Battle battle = _state.battles[battleId];
        return battle.status() == BattleStatus.Open ? Battles.fingerprint(_state, battle) : bytes8(0);
    }

    function fingerprintOf(uint32 battleId) external view returns (bytes8) {
        return _state.battles[battleId].isEcho() ? bytes8(0) : anyFingerprintOf(battleId);
    }

    function openBattleCount() external view returns (uint32) {
        return _state.openLiveBattleCount;
    }

    function allOpenBattles(uint256 cursor, uint256 limit) external view returns (uint32[] memory, uint256) {
        return Pages.openBattles(_state, cursor, limit, false);
    }

    function openBattles(uint256 cursor, uint256 limit) external view returns (uint32[] memory, uint256) {
        return Pages.openBattles(_state, cursor, limit, true);
    }

    function settledBefore(uint32 battleId) external view returns (uint32) {
        return Battles.settledBefore(_state, battleId);
    }

    function poolSize(uint8 league, uint8 poolClass) external view returns (uint32) {
        return _state.pools[league][poolClass].size;
    }

    function poolBattle(uint8 league, uint8 poolClass, uint32 place) external view returns (uint32 battleId) {
        return _state.pools[league][poolClass].battles[place];
    }

    function leagueCount() external view returns (uint8) {
        return _state.leagueCount;
    }

    function leagueOf(uint8 league) external view returns (League memory) {
        require(league < _state.leagueCount, UnknownLeague(league));
        LeagueState storage stored = _state.leagues[league];
        return League(stored.referee, stored.squadSize, stored.tacticsCount, stored.open, stored.takesEntries);
    }

    function keeperOf(address keeper) external view returns (Keeper memory) {
        Worker storage worker = _state.workers[keeper];
        return Keeper(worker.admitted, worker.bondLockedUntil, worker.bond);
    }

    function workerAt(uint32 number) external view returns (address) {
        return _state.workerAt[number];
    }

    function _enter(Mode mode, uint8 league, uint32[] calldata squad, uint16 tactics) private returns (uint256 fee) {
        return Queue.enter(_state, Bots(bots), _cooldownMinute, mode, league, squad, tactics);
    }

    function _terms() private view returns (Terms memory) {
        return
            Terms({
                bots: Bots(bots),
                beacon: beacon,
                genesisTime: _genesisTime,
                period: _period,
                bond: _bond,
                slash: _slash,
                spreadStep: _spreadStep,
                margin: _margin,
                disputeWindow: _disputeWindow,
                gracePeriod: _gracePeriod,
                cooldownMinute: _cooldownMinute,
                patience: _patience
            });
    }
}
