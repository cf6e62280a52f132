// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IArenaErrors as Errors} from "../interfaces/IArenaErrors.sol";
import {IArenaEvents as Events} from "../interfaces/IArenaEvents.sol";
import {BattleInputs} from "../interfaces/IReferee.sol";
import {Bracket} from "../rules/Bracket.sol";
import {Battle, BattleStatus} from "../types/Battle.sol";
import {Standing} from "../types/Standing.sol";
import {Verdict} from "../types/Verdict.sol";
import {Keepers} from "./Keepers.sol";
import {Queue} from "./Queue.sol";
import {Settling} from "./Settling.sol";
import {Starting} from "./Starting.sol";
import {State, Terms, TICKETS_A_BATTLE, VOID_AFTER_SECONDS} from "./State.sol";

/// @notice What anyone can do when a keeper lies, when none comes, and when the beacon stops. No pause affects it.
/// @dev Honest play never comes here, so it is linked, and takes none of the Arena's bytes.
library Recourse {
    function dispute(State storage state, Terms memory terms, uint32 battleId) public {
        Battle battle = _battleIn(state, BattleStatus.Settled, battleId);
        uint256 closesAt = state.bots[battle.reward()].bornAt() + terms.disputeWindow;
        require(block.timestamp < closesAt, Errors.DisputeWindowClosed(battleId, closesAt));
        bytes32 seed = Settling.seedOf(
            battleId,
            terms.beacon.randomnessOf(Starting.roundOf(terms, battle.startedAt()))
        );
        Verdict verdict = _replay(state, battle, seed);
        require(verdict.isValid(), Errors.InvalidVerdict(battleId, verdict));
        require(!(verdict == battle.verdict()), Errors.ResultIsRight(battleId));

        Standing truth = Bracket.standingOf(seed, verdict);
        uint256[] memory fighters = _rescore(state, battle, Bracket.standingOf(seed, battle.verdict()), truth);
        state.battles[battleId] = battle.withOutcome(
            BattleStatus.Overturned,
            verdict,
            battle.reward(),
            battle.worker()
        );
        address liar = state.workerAt[battle.worker()];
        emit Events.BattleOverturned(battleId, liar, msg.sender, verdict, Keepers.punish(state, terms, liar));
        terms.bots.award(battle.reward(), battle.ticket(truth.champion()), fighters);
    }

    function resolve(State storage state, Terms memory terms, uint32 battleId, bytes calldata signature) public {
        Battle battle = _battleOpenFor(state, terms.margin + terms.gracePeriod, battleId);
        bytes32 randomness = terms.beacon.record(Starting.roundOf(terms, battle.startedAt()), signature);
        bytes32 seed = Settling.seedOf(battleId, randomness);
        Verdict verdict = _replay(state, battle, seed);
        Settling.conclude(state, terms, battleId, seed, verdict, BattleStatus.Resolved, Keepers.callerNumber(state));
    }

    function voidBattle(State storage state, Terms memory terms, uint32 battleId) public {
        Battle battle = _battleOpenFor(state, VOID_AFTER_SECONDS, battleId);
        state.battles[battleId] = battle.withOutcome(BattleStatus.Voided, battle.verdict(), 0, battle.worker());
        Settling.close(state, battleId);
        for (uint256 place = 0; place < TICKETS_A_BATTLE; ++place) {
            uint32 ticket = battle.ticket(place);
            Queue.release(state, ticket);
            state.credit[terms.bots.ownerOf(ticket)] += terms.entryFee;
        }
        emit Events.BattleVoided(battleId);
    }

    /// @dev Only wins and losses depend on the verdict: heat, cooldowns and the reward's genes are right already.
    function _rescore(
        State storage state,
        Battle battle,
        Standing lie,
        Standing truth
    ) private returns (uint256[] memory fighters) {
        fighters = new uint256[](TICKETS_A_BATTLE * Queue.squadSize(state, battle.ticket(0)));
        uint256 count = 0;
        for (uint256 place = 0; place < TICKETS_A_BATTLE; ++place) {
            for (uint256 id = battle.ticket(place); id != 0; id = state.bots[id].link()) {
                state.bots[id] = state.bots[id].withoutResult(lie.boutsWon(place)).withResult(truth.boutsWon(place));
                fighters[count++] = id;
            }
        }
    }

    function _replay(State storage state, Battle battle, bytes32 seed) private view returns (Verdict verdict) {
        BattleInputs memory inputs;
        (inputs.seed, inputs.startedAt) = (seed, battle.startedAt());
        for (uint256 place = 0; place < TICKETS_A_BATTLE; ++place) {
            inputs.entrants[place] = Queue.entrantOf(state, battle.ticket(place));
        }
        (verdict, ) = state.leagues[battle.league()].referee.replay(inputs);
    }

    function _battleOpenFor(
        State storage state,
        uint256 duration,
        uint32 battleId
    ) private view returns (Battle battle) {
        battle = _battleIn(state, BattleStatus.Open, battleId);
        uint256 allowedAt = battle.startedAt() + duration;
        require(block.timestamp >= allowedAt, Errors.TooEarly(battleId, allowedAt));
    }

    function _battleIn(State storage state, BattleStatus status, uint32 battleId) private view returns (Battle battle) {
        battle = state.battles[battleId];
        require(battle.status() == status, Errors.WrongBattleStatus(battleId, battle.status()));
    }
}
