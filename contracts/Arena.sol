// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Ownable, Ownable2Step} from "@openzeppelin/contracts/access/Ownable2Step.sol";
import {Keepers} from "./arena/Keepers.sol";
import {Leagues} from "./arena/Leagues.sol";
import {Queue} from "./arena/Queue.sol";
import {Recourse} from "./arena/Recourse.sol";
import {Roster} from "./arena/Roster.sol";
import {Settling} from "./arena/Settling.sol";
import {Starting} from "./arena/Starting.sol";
import {State, Terms, TICKETS_A_BATTLE, VOID_AFTER_SECONDS, Worker} from "./arena/State.sol";
import {Treasury} from "./arena/Treasury.sol";
import {Bots} from "./Bots.sol";
import {IArena, Keeper, League, Parameters, Result, SignedRound} from "./interfaces/IArena.sol";
import {IArtwork} from "./interfaces/IArtwork.sol";
import {IBeacon} from "./interfaces/IBeacon.sol";
import {Entrant, IReferee} from "./interfaces/IReferee.sol";
import {Battle, BattleRecord, BattleStatus} from "./types/Battle.sol";
import {Bot} from "./types/Bot.sol";

/// @notice Botarena's table of contents. `IArena` documents each function, `arena/State.sol` is all that it stores,
/// and every other file of `arena/` is one job, done on that state.
contract Arena is IArena, Ownable2Step {
    uint256 public constant VOID_AFTER = VOID_AFTER_SECONDS;

    Bots public immutable bots;
    IBeacon public immutable beacon;
    uint256 private immutable _genesisTime;
    uint256 private immutable _period;
    uint96 private immutable _entryFee;
    uint96 private immutable _starterPrice;
    uint96 private immutable _keeperShare;
    uint96 private immutable _bond;
    uint96 private immutable _slash;
    uint32 private immutable _spreadStep;
    uint32 private immutable _margin;
    uint32 private immutable _disputeWindow;
    uint32 private immutable _gracePeriod;
    uint32 private immutable _cooldownMinute;

    State private _state;

    constructor(Parameters memory terms, IBeacon beacon_, IArtwork artwork, address admin) Ownable(admin) {
        // Four wallets can buy a certain reward for four fees, and one of them may be the keeper.
        uint256 fees = TICKETS_A_BATTLE * terms.entryFee;
        require(fees > uint256(terms.keeperShare) + terms.starterPrice, InvalidParameter("entryFee"));
        require(terms.slash != 0 && terms.slash <= terms.bond, InvalidParameter("slash"));
        require(terms.spreadStep != 0, InvalidParameter("spreadStep"));
        require(terms.margin != 0, InvalidParameter("margin"));
        require(terms.disputeWindow != 0, InvalidParameter("disputeWindow"));
        require(uint256(terms.margin) + terms.gracePeriod < VOID_AFTER, InvalidParameter("gracePeriod"));
        require(terms.cooldownMinute != 0, InvalidParameter("cooldownMinute"));

        (bots, beacon) = (new Bots(artwork), beacon_);
        (_genesisTime, _period) = (beacon_.genesisTime(), beacon_.period());
        (_entryFee, _starterPrice, _keeperShare) = (terms.entryFee, terms.starterPrice, terms.keeperShare);
        (_bond, _slash, _spreadStep, _margin) = (terms.bond, terms.slash, terms.spreadStep, terms.margin);
        (_disputeWindow, _gracePeriod, _cooldownMinute) = (
            terms.disputeWindow,
            terms.gracePeriod,
            terms.cooldownMinute
        );
    }

    // Players

    function buyStarters(uint256 count) external payable returns (uint32 firstId) {
        return Roster.sellStarters(_state, _terms(), count);
    }

    function enter(uint8 league, uint32[] calldata squad, uint16 tactics) external payable {
        Queue.enter(_state, bots, _entryFee, _cooldownMinute, league, squad, tactics);
    }

    function leaveQueue(uint32 ticket, address payable refundTo) external {
        Queue.leaveQueue(_state, _terms(), ticket, refundTo);
    }

    function withdraw(address payable to) external {
        Treasury.withdrawCredit(_state, to);
    }

    // Battles

    function start(uint32[4][] calldata foursomes) public {
        Starting.start(_state, _terms(), foursomes);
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
        return Leagues.add(_state, referee);
    }

    function closeLeague(uint8 league) external onlyOwner {
        Leagues.close(_state, league);
    }

    function pause() external onlyOwner {
        Leagues.setPaused(_state, true);
    }

    function unpause() external onlyOwner {
        Leagues.setPaused(_state, false);
    }

    function withdrawEarnings(address payable to) external onlyOwner {
        Treasury.withdrawEarnings(_state, to);
    }

    // Views

    function parameters() external view returns (Parameters memory) {
        return
            Parameters(
                _entryFee,
                _starterPrice,
                _keeperShare,
                _bond,
                _slash,
                _spreadStep,
                _margin,
                _disputeWindow,
                _gracePeriod,
                _cooldownMinute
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
        return _state.queue.contains(ticket);
    }

    function queuedTickets(uint256 cursor, uint256 limit) external view returns (uint32[] memory, uint256) {
        return _state.queue.page(cursor, limit, _state.botCount);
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

    function fingerprintOf(uint32 battleId) external view returns (bytes8) {
        Battle battle = _state.battles[battleId];
        return battle.status() == BattleStatus.Open ? Settling.fingerprint(_state, battle) : bytes8(0);
    }

    function openBattleCount() external view returns (uint32) {
        return _state.openBattleCount;
    }

    function openBattles(uint256 cursor, uint256 limit) external view returns (uint32[] memory, uint256) {
        return _state.openBattles.page(cursor, limit, _state.battleCount);
    }

    function leagueCount() external view returns (uint8) {
        return _state.leagueCount;
    }

    function leagueOf(uint8 league) external view returns (League memory) {
        require(league < _state.leagueCount, UnknownLeague(league));
        return _state.leagues[league];
    }

    function keeperOf(address keeper) external view returns (Keeper memory) {
        Worker storage worker = _state.workers[keeper];
        return Keeper(worker.admitted, worker.bondLockedUntil, worker.bond);
    }

    function workerAt(uint32 number) external view returns (address) {
        return _state.workerAt[number];
    }

    function _terms() private view returns (Terms memory) {
        return
            Terms({
                bots: bots,
                beacon: beacon,
                genesisTime: _genesisTime,
                period: _period,
                entryFee: _entryFee,
                starterPrice: _starterPrice,
                keeperShare: _keeperShare,
                bond: _bond,
                slash: _slash,
                spreadStep: _spreadStep,
                margin: _margin,
                disputeWindow: _disputeWindow,
                gracePeriod: _gracePeriod,
                cooldownMinute: _cooldownMinute
            });
    }
}
