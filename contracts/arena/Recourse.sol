// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IArena} from "../interfaces/IArena.sol";
import {BattleInputs} from "../interfaces/IReferee.sol";
import {Bracket} from "../rules/Bracket.sol";
import {Battle, BattleStatus} from "../types/Battle.sol";
import {Standing} from "../types/Standing.sol";
import {Verdict} from "../types/Verdict.sol";
import {Settling} from "./Settling.sol";

/// @notice What anyone can do when a keeper lies, when none comes, and when the beacon stops. No pause affects it.
abstract contract Recourse is Settling {
    /// @inheritdoc IArena
    function dispute(uint32 battleId) external {
        Battle battle = _battleIn(BattleStatus.Settled, battleId);
        uint256 closesAt = _bots[battle.reward()].bornAt() + _disputeWindow;
        require(block.timestamp < closesAt, DisputeWindowClosed(battleId, closesAt));
        bytes32 seed = _seedOf(battleId, beacon.randomnessOf(_roundOf(battle.startedAt())));
        Verdict verdict = _replay(battle, seed);
        require(verdict.isValid(), InvalidVerdict(battleId, verdict));
        require(!(verdict == battle.verdict()), ResultIsRight(battleId));

        Standing truth = Bracket.standingOf(seed, verdict);
        uint256[] memory fighters = _rescore(battle, Bracket.standingOf(seed, battle.verdict()), truth);
        _battles[battleId] = battle.withOutcome(BattleStatus.Overturned, verdict, battle.reward(), battle.worker());
        address liar = workerAt[battle.worker()];
        emit BattleOverturned(battleId, liar, msg.sender, verdict, _punish(liar));
        bots.award(battle.reward(), battle.ticket(truth.champion()), fighters);
    }

    /// @inheritdoc IArena
    function resolve(uint32 battleId, bytes calldata signature) external {
        Battle battle = _battleOpenFor(_margin + _gracePeriod, battleId);
        bytes32 seed = _seedOf(battleId, beacon.record(_roundOf(battle.startedAt()), signature));
        _conclude(battleId, seed, _replay(battle, seed), BattleStatus.Resolved, _callerNumber());
    }

    /// @inheritdoc IArena
    function voidBattle(uint32 battleId) external {
        Battle battle = _battleOpenFor(VOID_AFTER, battleId);
        _battles[battleId] = battle.withOutcome(BattleStatus.Voided, battle.verdict(), 0, battle.worker());
        _close(battleId);
        for (uint256 place = 0; place < TICKETS_A_BATTLE; ++place) {
            uint32 ticket = battle.ticket(place);
            _release(ticket);
            creditOf[bots.ownerOf(ticket)] += _entryFee;
        }
        emit BattleVoided(battleId);
    }

    /// @dev Only wins and losses depend on the verdict: heat, cooldowns and the reward's genes are right already.
    function _rescore(Battle battle, Standing lie, Standing truth) private returns (uint256[] memory fighters) {
        fighters = new uint256[](TICKETS_A_BATTLE * _squadSize(battle.ticket(0)));
        uint256 count = 0;
        for (uint256 place = 0; place < TICKETS_A_BATTLE; ++place) {
            for (uint256 id = battle.ticket(place); id != 0; id = _bots[id].link()) {
                _bots[id] = _bots[id].withoutResult(lie.boutsWon(place)).withResult(truth.boutsWon(place));
                fighters[count++] = id;
            }
        }
    }

    function _replay(Battle battle, bytes32 seed) private view returns (Verdict verdict) {
        BattleInputs memory inputs;
        (inputs.seed, inputs.startedAt) = (seed, battle.startedAt());
        for (uint256 place = 0; place < TICKETS_A_BATTLE; ++place) {
            inputs.entrants[place] = entrantOf(battle.ticket(place));
        }
        (verdict, ) = _leagues[battle.league()].referee.replay(inputs);
    }

    function _battleOpenFor(uint256 duration, uint32 battleId) private view returns (Battle battle) {
        battle = _battleIn(BattleStatus.Open, battleId);
        uint256 allowedAt = battle.startedAt() + duration;
        require(block.timestamp >= allowedAt, TooEarly(battleId, allowedAt));
    }

    function _battleIn(BattleStatus status, uint32 battleId) private view returns (Battle battle) {
        battle = _battles[battleId];
        require(battle.status() == status, WrongBattleStatus(battleId, battle.status()));
    }
}
