// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IERC721} from "@openzeppelin/contracts/token/ERC721/IERC721.sol";
import {Address} from "@openzeppelin/contracts/utils/Address.sol";
import {Multicall} from "@openzeppelin/contracts/utils/Multicall.sol";
import {Cup, Place} from "./cups/Cup.sol";
import {Entering} from "./cups/Entering.sol";
import {Judging} from "./cups/Judging.sol";
import {Payouts} from "./cups/Payouts.sol";
import {Schedule} from "./cups/Schedule.sol";
import {Setup, State} from "./cups/State.sol";
import {Unsealing} from "./cups/Unsealing.sol";
import {IArena, Parameters} from "./interfaces/IArena.sol";
import {IBeacon} from "./interfaces/IBeacon.sol";
import {
    CupEntryView,
    CupLeague,
    CupTerms,
    CupView,
    ICups,
    Opening,
    RunningCup,
    SealedEntry
} from "./interfaces/ICups.sol";
import {BattleInputs, IReferee} from "./interfaces/IReferee.sol";
import {LineupLib} from "./types/Lineup.sol";

/// @notice The cups' table of contents. `ICups` documents each function, `cups/State.sol` is all that it stores, and
/// every other file of `cups/` is one job.
/// @dev `multicall` is not payable, so it cannot spend one payment twice. It lets a refund take one confirmation.
contract Cups is ICups, Multicall {
    IArena public immutable arena;
    uint256 public immutable runningFee;
    bool public immutable allowsStakes;
    IERC721 private immutable _bots;
    IBeacon private immutable _beacon;
    uint256 private immutable _genesisTime;
    uint256 private immutable _period;
    uint256 private immutable _bond;
    uint256 private immutable _margin;
    uint256 private immutable _gracePeriod;
    uint256 private immutable _disputeWindow;

    State private _state;

    constructor(IArena arena_, IReferee[] memory referees, uint96 runningFee_, bool allowsStakes_) {
        (arena, runningFee, allowsStakes) = (arena_, runningFee_, allowsStakes_);
        (_bots, _beacon) = (IERC721(arena_.bots()), arena_.beacon());
        (_genesisTime, _period) = (_beacon.genesisTime(), _beacon.period());
        Parameters memory parameters = arena_.parameters();
        (_bond, _margin) = (parameters.bond, parameters.margin);
        (_gracePeriod, _disputeWindow) = (parameters.gracePeriod, parameters.disputeWindow);

        for (uint256 i = 0; i < referees.length; ++i) {
            IReferee referee = referees[i];
            uint8 squadSize = referee.squadSize();
            require(squadSize != 0 && squadSize <= LineupLib.MAX_SQUAD, InvalidReferee(address(referee)));
            _state.leagues.push(CupLeague(referee, squadSize, referee.tacticsCount(), address(referee).codehash));
        }
    }

    // Hosts and entrants

    function host(CupTerms calldata terms, SealedEntry calldata own) external payable returns (uint32 cupId) {
        return Entering.host(_state, _setup(), terms, own);
    }

    function enter(uint32 cupId, SealedEntry calldata entry) external payable {
        Entering.enter(_state, _setup(), cupId, entry);
    }

    function change(uint32 cupId, SealedEntry calldata entry) external {
        Entering.change(_state, _setup(), cupId, entry);
    }

    function leaveCup(uint32 cupId, address payable refundTo) external {
        Entering.leaveCup(_state, _setup(), cupId, refundTo);
    }

    function callOff(uint32 cupId) external {
        Payouts.callOff(_state, _setup(), cupId);
    }

    function withdraw(address payable to) external {
        Payouts.withdraw(_state, to);
    }

    // Work

    // A signature in calldata takes two places on the stack, and `open` has only one left. `judge` shares its encoder.
    // solhint-disable gas-calldata-parameters
    function open(uint32 cupId, bytes memory signature, Opening[] calldata openings) external {
        Unsealing.open(_state, _setup(), cupId, signature, openings);
    }

    function draw(uint32 cupId) external {
        Judging.draw(_state, _setup(), cupId);
    }

    function judge(uint32 cupId, bytes memory signature, uint8 upTo) external {
        Judging.judge(_state, _setup(), cupId, signature, upTo);
    }

    // solhint-enable gas-calldata-parameters

    // Views

    function cupCount() external view returns (uint32) {
        return _state.cupCount;
    }

    function creditOf(address account) external view returns (uint256) {
        return _state.credits[account];
    }

    function leagues() external view returns (CupLeague[] memory) {
        return _state.leagues;
    }

    function cupsOf(uint32[] calldata ids) external view returns (uint40 time, CupView[] memory cups) {
        Setup memory setup = _setup();
        cups = new CupView[](ids.length);
        for (uint256 i = 0; i < ids.length; ++i) {
            (Cup storage cup, CupView memory shown) = (_state.cups[ids[i]], cups[i]);
            (shown.terms, shown.progress, shown.league) = (cup.terms, cup.progress, _state.leagues[cup.terms.league]);
            shown.timelockRound = Schedule.timelockRound(setup, cup);
            if (cup.progress.seedRound != 0) shown.randomness = _beacon.randomnessOf(cup.progress.seedRound);
            shown.entries = new CupEntryView[](cup.progress.entryCount);
            for (uint256 entry = 0; entry < shown.entries.length; ++entry) {
                Place memory place = cup.entries[entry];
                shown.entries[entry] = CupEntryView(place.entrant, place.sealedIn, cup.words[place.entrant]);
            }
        }
        return (uint40(block.timestamp), cups);
    }

    function fightOf(uint32 cupId, uint8 fight) external view returns (uint8[4] memory, BattleInputs memory) {
        return Judging.fightOf(_state, _setup(), cupId, fight);
    }

    function running(uint256 cursor, uint256 limit) external view returns (RunningCup[] memory cups, uint256 next) {
        return Schedule.running(_state, _setup(), cursor, limit);
    }

    function pulse(
        address account,
        address lens,
        bytes calldata question
    ) external view returns (uint40 time, bytes32 digest, bytes memory answer) {
        if (question.length != 0) answer = Address.functionStaticCall(lens, question);
        return (uint40(block.timestamp), keccak256(abi.encode(_state.changes, _state.credits[account])), answer);
    }

    function _setup() private view returns (Setup memory) {
        return
            Setup({
                arena: arena,
                bots: _bots,
                beacon: _beacon,
                runningFee: runningFee,
                allowsStakes: allowsStakes,
                genesisTime: _genesisTime,
                period: _period,
                bond: _bond,
                margin: _margin,
                gracePeriod: _gracePeriod,
                disputeWindow: _disputeWindow
            });
    }
}
