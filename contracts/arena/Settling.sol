// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Hashes} from "@openzeppelin/contracts/utils/cryptography/Hashes.sol";
import {Result, SignedRound} from "../interfaces/IArena.sol";
import {IArenaErrors as Errors} from "../interfaces/IArenaErrors.sol";
import {IArenaEvents as Events, Skip} from "../interfaces/IArenaEvents.sol";
import {Birth} from "../rules/Birth.sol";
import {Bracket} from "../rules/Bracket.sol";
import {Battle, BattleStatus} from "../types/Battle.sol";
import {Bot, BotLib} from "../types/Bot.sol";
import {Genes} from "../types/Genes.sol";
import {Standing} from "../types/Standing.sol";
import {Verdict} from "../types/Verdict.sol";
import {Keepers} from "./Keepers.sol";
import {Queue} from "./Queue.sol";
import {Roster} from "./Roster.sol";
import {Starting} from "./Starting.sol";
import {State, Terms, TICKETS_A_BATTLE} from "./State.sol";
import {Treasury} from "./Treasury.sol";

/// @notice From an open battle and a verdict to records, cooldowns and a reward.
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
            if (fingerprint(state, battle) != results[i].fingerprint) {
                emit Events.ResultSkipped(battleId, Skip.OtherFingerprint);
                continue;
            }
            uint64 round = Starting.roundOf(terms, battle.startedAt());
            if (round != known) (known, randomness) = (round, terms.beacon.randomnessOf(round));
            if (randomness == 0) emit Events.ResultSkipped(battleId, Skip.RoundUnknown);
            else conclude(state, terms, battleId, seedOf(battleId, randomness), verdict, BattleStatus.Settled, settler);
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
        uint256 finalAt = block.timestamp + terms.disputeWindow;
        Tally memory tally = _score(state, battle, standing, finalAt);

        Genes genes = Birth.reward(seed, tally.totalPower, tally.fighters.length);
        uint32 reward = Roster.add(state, BotLib.born(genes).asRewardOf(battleId, finalAt));
        Treasury.splitFees(state, terms, battle.worker() == settler ? msg.sender : state.workerAt[battle.worker()]);
        close(state, battleId);
        state.battles[battleId] = battle.withOutcome(status, verdict, reward, settler);

        bool byReferee = status == BattleStatus.Resolved;
        emit Events.BattleSettled(
            battleId,
            msg.sender,
            seed,
            verdict,
            byReferee,
            reward,
            genes,
            uint40(block.timestamp)
        );
        terms.bots.award(reward, battle.ticket(standing.champion()), tally.fighters);
    }

    function close(State storage state, uint32 battleId) internal {
        state.openBattles.remove(battleId);
        // This battle is one of them.
        unchecked {
            --state.openBattleCount;
        }
    }

    function seedOf(uint32 battleId, bytes32 randomness) internal view returns (bytes32) {
        return keccak256(abi.encode(randomness, block.chainid, address(this), battleId));
    }

    function fingerprint(State storage state, Battle battle) internal view returns (bytes8) {
        bytes32 digest = bytes32(Battle.unwrap(battle));
        for (uint256 place = 0; place < TICKETS_A_BATTLE; ++place) {
            for (uint256 id = battle.ticket(place); id != 0;) {
                Bot bot = state.bots[id];
                digest = Hashes.efficientKeccak256(digest, bytes32(Bot.unwrap(bot)));
                id = bot.link();
            }
        }
        return bytes8(digest);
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
            tally.fighters = new uint256[](TICKETS_A_BATTLE * Queue.squadSize(state, battle.ticket(0)));
            uint256 count = 0;
            for (uint256 place = 0; place < TICKETS_A_BATTLE; ++place) {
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
