// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Result, SignedRound} from "../interfaces/IArena.sol";
import {IArenaErrors as Errors} from "../interfaces/IArenaErrors.sol";
import {IArenaEvents as Events, Skip} from "../interfaces/IArenaEvents.sol";
import {Birth} from "../rules/Birth.sol";
import {Bracket} from "../rules/Bracket.sol";
import {Battle, BattleStatus} from "../types/Battle.sol";
import {Bot} from "../types/Bot.sol";
import {Genes} from "../types/Genes.sol";
import {Standing} from "../types/Standing.sol";
import {Verdict} from "../types/Verdict.sol";
import {Battles} from "./Battles.sol";
import {Keepers} from "./Keepers.sol";
import {Queue} from "./Queue.sol";
import {Roster} from "./Roster.sol";
import {State, Terms} from "./State.sol";
import {Treasury} from "./Treasury.sol";

/// @notice From an open battle of either kind and a verdict to records, cooldowns and a reward.
library Settling {
    struct Tally {
        uint256[] fighters;
        uint256 totalPower;
    }

    function settle(
        State storage state,
        Terms memory terms,
        SignedRound[] calldata rounds,
        Result[] calldata results
    ) internal {
        Keepers.stakeBond(state, terms);
        uint32 settler = Keepers.callerNumber(state);
        // Battles that started together share a round, so the Beacon is asked once for a run of them.
        (uint64 known, bytes32 randomness) = (0, 0);
        for (uint256 i = 0; i < rounds.length; ++i) {
            known = rounds[i].round;
            randomness = terms.beacon.record(known, rounds[i].signature);
        }

        for (uint256 i = 0; i < results.length; ++i) {
            (uint32 battleId, Verdict verdict) = (results[i].battleId, results[i].verdict);
            Battle battle = state.battles[battleId];
            if (battle.status() != BattleStatus.Open) {
                emit Events.ResultSkipped(battleId, Skip.NotOpen);
                continue;
            }
            if (Battles.fingerprint(state, battle) != results[i].fingerprint) {
                emit Events.ResultSkipped(battleId, Skip.OtherFingerprint);
                continue;
            }
            uint64 round = Battles.roundOf(terms, battle);
            if (round != known) (known, randomness) = (round, terms.beacon.randomnessOf(round));
            if (randomness == 0) emit Events.ResultSkipped(battleId, Skip.RoundUnknown);
            else
                conclude(
                    state,
                    terms,
                    battleId,
                    Battles.seedOf(battleId, randomness),
                    verdict,
                    BattleStatus.Settled,
                    settler
                );
        }
    }

    /// @notice The one way in which an open battle gets its result, from a keeper or from the Referee.
    function conclude(
        State storage state,
        Terms memory terms,
        uint32 battleId,
        bytes32 seed,
        Verdict verdict,
        BattleStatus status,
        uint32 settler
    ) internal {
        require(verdict.isValid(), Errors.InvalidVerdict(battleId, verdict));
        Battle battle = state.battles[battleId];
        Standing standing = Bracket.standingOf(seed, verdict);
        Tally memory tally = _score(state, battle, standing, block.timestamp + terms.disputeWindow);
        Treasury.splitFees(state, battle, battle.worker() == settler ? msg.sender : state.workerAt[battle.worker()]);

        (uint32 reward, Genes genes, uint32 champion) = (0, Genes.wrap(0), 0);
        // An echo that is champion earns nothing.
        if (standing.champion() < battle.ticketCount()) {
            (genes, champion) = (
                Birth.reward(seed, tally.totalPower, tally.fighters.length),
                battle.ticket(standing.champion())
            );
            reward = Roster.addReward(state, terms, battleId, genes, block.timestamp);
        }
        if (battle.isEcho()) battle = battle.withEcho(battle.echo().withStamp(uint56(block.timestamp)));
        Battles.close(state, battleId, battle.withOutcome(status, verdict, reward, settler));
        Battles.listAsSettled(state, battleId);

        (bool byReferee, uint40 time) = (status == BattleStatus.Resolved, uint40(block.timestamp));
        if (battle.isEcho())
            emit Events.EchoBattleSettled(battleId, msg.sender, seed, verdict, byReferee, reward, genes, time);
        else emit Events.BattleSettled(battleId, msg.sender, seed, verdict, byReferee, reward, genes, time);
        terms.bots.award(reward, champion, tally.fighters);
    }

    /// @dev Adds the verdict to every fighter's record and starts its cooldown. Its ticket stays, for a dispute.
    function _score(
        State storage state,
        Battle battle,
        Standing standing,
        uint256 finalAt
    ) private returns (Tally memory tally) {
        // There are at most 32 fighters, of Power 160 at most.
        unchecked {
            uint256 tickets = battle.ticketCount();
            tally.fighters = new uint256[](tickets * Queue.squadSize(state, battle.ticket(0)));
            uint256 count = 0;
            for (uint256 place = 0; place < tickets; ++place) {
                for (uint256 id = battle.ticket(place); id != 0;) {
                    Bot bot = state.bots[id];
                    state.bots[id] = bot.withResult(standing.boutsWon(place)).coolingFrom(finalAt);
                    tally.totalPower += bot.genes().power();
                    tally.fighters[count++] = id;
                    id = bot.link();
                }
            }
        }
    }
}
