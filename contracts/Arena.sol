// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Ownable, Ownable2Step} from "@openzeppelin/contracts/access/Ownable2Step.sol";
import {Multicall} from "@openzeppelin/contracts/utils/Multicall.sol";
import {Admin} from "./arena/Admin.sol";
import {Battles} from "./arena/Battles.sol";
import {Fingerprints} from "./arena/Fingerprints.sol";
import {Forge} from "./arena/Forge.sol";
import {Keepers} from "./arena/Keepers.sol";
import {Minting} from "./arena/Minting.sol";
import {Owners} from "./arena/Owners.sol";
import {Pricing} from "./arena/Pricing.sol";
import {Queue} from "./arena/Queue.sol";
import {Recourse} from "./arena/Recourse.sol";
import {Settling} from "./arena/Settling.sol";
import {Starting} from "./arena/Starting.sol";
import {Account, LeagueState, PriceList, State, Terms, VOID_AFTER_SECONDS} from "./arena/State.sol";
import {Succession} from "./arena/Succession.sol";
import {Treasury} from "./arena/Treasury.sol";
import {Bots} from "./Bots.sol";
import {
    BattleRecord,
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
import {Payments} from "./Payments.sol";
import {Bot, Mode} from "./types/Bot.sol";
import {Genes} from "./types/Genes.sol";

/// @notice Botarena's table of contents. `IArena` documents each function, `arena/State.sol` is all that it stores,
/// and every other file of `arena/` is one job, done on that state.
/// @dev `multicall` lets one transaction leave, switch or resolve several. It takes no ether, so none can count twice.
contract Arena is IArena, Ownable2Step, Multicall {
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
        IArena predecessor_,
        IReferee[] memory referees
    ) Ownable(admin) {
        require(terms.slash != 0 && terms.slash <= terms.bond, InvalidParameter("slash"));
        require(terms.spreadStep != 0, InvalidParameter("spreadStep"));
        require(terms.margin != 0, InvalidParameter("margin"));
        require(terms.disputeWindow != 0, InvalidParameter("disputeWindow"));
        require(terms.margin + 2 * uint256(terms.gracePeriod) < VOID_AFTER, InvalidParameter("gracePeriod"));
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

        Prices memory first = Prices(terms.entryFee, terms.starterPrice, extras.forgePrice, terms.keeperShare);
        Pricing.set(_state, first, 0, terms.slash);
        Fingerprints.prepare(_state);
        for (uint256 i = 0; i < referees.length; ++i) Admin.addLeague(_state, referees[i], 0);
    }

    // Players

    function buyStarters(uint256 count) external payable returns (uint32 firstId) {
        return Minting.sellStarters(_state, _terms(), count);
    }

    function enter(uint8 league, uint32[] calldata squad, uint16 tactics) external payable {
        Payments.expect(_enter(Mode.Live, league, squad, tactics));
    }

    function enterMany(Entry[] calldata entries) external payable {
        require(entries.length != 0 && entries.length <= MAX_ENTRIES, InvalidTicketCount(entries.length, MAX_ENTRIES));
        uint256 fees = 0;
        for (uint256 i = 0; i < entries.length; ++i) {
            Entry calldata entry = entries[i];
            fees += _enter(entry.mode, entry.league, entry.squad, entry.tactics);
        }
        Payments.expect(fees);
    }

    function fightNow(uint32 ticket) external {
        Queue.fightNow(_state, _patience, ticket);
    }

    function leaveQueue(uint32 ticket, address payable refundTo) external {
        Queue.leaveQueue(_state, ticket, refundTo);
    }

    function forge(uint32[3] calldata parents, Genes genes) external payable returns (uint32 id) {
        return Forge.forge(_state, _terms(), parents, genes);
    }

    function bringOver(uint32[] calldata formerIds) external returns (uint32 firstId) {
        return Succession.bringOver(_state, Bots(bots), predecessor, formerIds);
    }

    function withdraw(address payable to) external {
        Treasury.withdrawCredit(_state, to);
    }

    function moveBot(uint256 id, address to) external {
        require(msg.sender == bots, NotBots(msg.sender));
        Owners.move(_state, id, Owners.numberOf(_state, to));
    }

    // Battles

    function start(uint32[4][] calldata matches) external {
        require(!_state.paused, EnforcedPause());
        Starting.start(_state, _terms(), matches);
    }

    function settle(bytes32 fingerprint_, SignedRound[] calldata rounds, Result[] calldata results) public {
        Settling.settle(_state, _terms(), fingerprint_, rounds, results);
    }

    function runBatch(
        bytes32 fingerprint_,
        SignedRound[] calldata rounds,
        Result[] calldata results,
        uint32[4][] calldata matches
    ) external {
        settle(fingerprint_, rounds, results);
        Starting.start(_state, _terms(), matches);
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
        Admin.admitKeeper(_state, keeper);
    }

    function removeKeeper(address keeper) external onlyOwner {
        Keepers.remove(_state, keeper);
    }

    function addLeague(IReferee referee) external onlyOwner returns (uint8 league) {
        return Admin.addLeague(_state, referee, _priceNotice);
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
        Admin.announcePrices(_state, announced, _priceNotice, _slash);
    }

    function withdrawEarnings(address payable to) external onlyOwner {
        Treasury.withdrawEarnings(_state, to);
    }

    // Views

    function version() external pure returns (uint8) {
        return 3;
    }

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

    function earnings() external view returns (uint256) {
        return _state.earnings;
    }

    function creditOf(address account) external view returns (uint256) {
        return _state.accounts[account].credit;
    }

    function botCount() external view returns (uint32) {
        return _state.botCount;
    }

    function botOf(uint256 id) external view returns (Bot) {
        return _state.bots[id];
    }

    function holderOf(uint256 id) external view returns (address) {
        return Owners.holderOf(_state, _state.bots[id]);
    }

    function botCountOf(address account) external view returns (uint32) {
        return _state.owners[_state.ownerNumbers[account]].botCount;
    }

    function isLocked(uint256 id) external view returns (bool) {
        return _state.bots[id].isLocked();
    }

    function isQueued(uint32 ticket) external view returns (bool) {
        return _state.bots[ticket].isWaiting();
    }

    function graceFrom(uint32 ticket) external view returns (uint256) {
        return Queue.graceFrom(_state, ticket);
    }

    /// @dev An entry raises what the arena holds for others, so it pays for no counter. All else is counted.
    function queueDigest() external view returns (bytes32) {
        uint256 held = address(this).balance - _state.earnings;
        return keccak256(abi.encode(held, _state.changes, _state.battleCount, _state.lastSettled, _state.resumedAt));
    }

    function queuedTickets(uint256 cursor, uint256 limit) external view returns (uint32[] memory, uint256) {
        return _state.waiting.page(cursor, limit, _state.botCount);
    }

    function battleCount() external view returns (uint32) {
        return _state.battleCount;
    }

    function battleOfTicket(uint32 ticket) external view returns (uint32 battleId) {
        return _state.bots[ticket].battle();
    }

    function battleOf(uint32 battleId) external view returns (BattleRecord memory) {
        return Battles.recordOf(_state, _terms(), battleId);
    }

    function ticketsOf(uint32 battleId) external view returns (Entrant[] memory tickets, uint40 time) {
        return Battles.ticketsOf(_state, battleId);
    }

    function fingerprint() external view returns (bytes32) {
        return Fingerprints.newest(_state);
    }

    function openBattleCount() external view returns (uint32) {
        return _state.openBattleCount;
    }

    function openBattles(uint256 cursor, uint256 limit) external view returns (uint32[] memory, uint256) {
        return _state.openBattles.page(cursor, limit, _state.battleCount);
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
        uint40 opensAt = stored.closed ? 0 : stored.opensAt;
        bool open = !stored.closed && block.timestamp >= opensAt;
        return League(stored.referee, stored.squadSize, stored.tacticsCount, open, open && stored.running, opensAt);
    }

    function keeperOf(address keeper) external view returns (Keeper memory) {
        Account storage account = _state.accounts[keeper];
        return Keeper(account.admitted, account.bondLockedUntil, account.bond);
    }

    function workerAt(uint32 number) external view returns (address) {
        return _state.keeperAt[number];
    }

    function _enter(Mode mode, uint8 league, uint32[] calldata squad, uint16 tactics) private returns (uint256 fee) {
        return Queue.enter(_state, _cooldownMinute, _disputeWindow, mode, league, squad, tactics);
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
