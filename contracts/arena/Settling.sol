// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Hashes} from "@openzeppelin/contracts/utils/cryptography/Hashes.sol";
import {IArena, Result, SignedRound} from "../interfaces/IArena.sol";
import {Skip} from "../interfaces/IArenaEvents.sol";
import {Birth} from "../rules/Birth.sol";
import {Bracket} from "../rules/Bracket.sol";
import {Battle, BattleStatus} from "../types/Battle.sol";
import {Bot, BotLib} from "../types/Bot.sol";
import {Genes} from "../types/Genes.sol";
import {Standing} from "../types/Standing.sol";
import {Verdict} from "../types/Verdict.sol";
import {Starting} from "./Starting.sol";

/// @notice From an open battle and a verdict to records, cooldowns and a reward.
abstract contract Settling is Starting {
    struct Tally {
        uint256[] fighters;
        uint256 totalPower;
    }

    /// @inheritdoc IArena
    function settleAndStart(
        SignedRound[] calldata rounds,
        Result[] calldata results,
        uint32[4][] calldata foursomes
    ) external {
        settle(rounds, results);
        start(foursomes);
    }

    /// @inheritdoc IArena
    function settle(SignedRound[] calldata rounds, Result[] calldata results) public {
        _stakeBond();
        for (uint256 i = 0; i < rounds.length; ++i) beacon.record(rounds[i].round, rounds[i].signature);

        uint32 settler = _callerNumber();
        // Battles that started together share a round, so the Beacon is asked once for a run of them.
        uint256 askedFor = 0;
        bytes32 randomness = 0;
        for (uint256 i = 0; i < results.length; ++i) {
            (uint32 battleId, Verdict verdict) = (results[i].battleId, results[i].verdict);
            Battle battle = _battles[battleId];
            if (battle.status() != BattleStatus.Open) {
                emit ResultSkipped(battleId, Skip.NotOpen);
                continue;
            }
            if (_fingerprint(battle) != results[i].fingerprint) {
                emit ResultSkipped(battleId, Skip.OtherFingerprint);
                continue;
            }
            if (battle.startedAt() != askedFor) {
                askedFor = battle.startedAt();
                randomness = beacon.randomnessOf(_roundOf(askedFor));
            }
            if (randomness == 0) emit ResultSkipped(battleId, Skip.RoundUnknown);
            else _conclude(battleId, _seedOf(battleId, randomness), verdict, BattleStatus.Settled, settler);
        }
    }

    /// @inheritdoc IArena
    function fingerprintOf(uint32 battleId) external view returns (bytes8) {
        Battle battle = _battles[battleId];
        return battle.status() == BattleStatus.Open ? _fingerprint(battle) : bytes8(0);
    }

    /// @dev The one way in which an open battle gets its result, from a keeper or from the Referee.
    function _conclude(uint32 battleId, bytes32 seed, Verdict verdict, BattleStatus status, uint32 settler) internal {
        require(verdict.isValid(), InvalidVerdict(battleId, verdict));
        Battle battle = _battles[battleId];
        Standing standing = Bracket.standingOf(seed, verdict);
        Tally memory tally = _score(battle, standing);

        Genes genes = Birth.reward(seed, tally.totalPower, tally.fighters.length);
        uint32 reward = _addBot(BotLib.born(genes).asRewardOf(battleId, block.timestamp + _disputeWindow));
        _splitFees(battle.worker() == settler ? msg.sender : workerAt[battle.worker()]);
        _close(battleId);
        _battles[battleId] = battle.withOutcome(status, verdict, reward, settler);

        bool byReferee = status == BattleStatus.Resolved;
        emit BattleSettled(battleId, msg.sender, seed, verdict, byReferee, reward, genes, uint40(block.timestamp));
        bots.award(reward, battle.ticket(standing.champion()), tally.fighters);
    }

    function _close(uint32 battleId) internal {
        _openBattles.remove(battleId);
        // This battle is one of them.
        unchecked {
            --openBattleCount;
        }
    }

    function _seedOf(uint32 battleId, bytes32 randomness) internal view returns (bytes32) {
        return keccak256(abi.encode(randomness, block.chainid, address(this), battleId));
    }

    function _fingerprint(Battle battle) private view returns (bytes8) {
        bytes32 digest = bytes32(Battle.unwrap(battle));
        for (uint256 place = 0; place < TICKETS_A_BATTLE; ++place) {
            for (uint256 id = battle.ticket(place); id != 0;) {
                Bot bot = _bots[id];
                digest = Hashes.efficientKeccak256(digest, bytes32(Bot.unwrap(bot)));
                id = bot.link();
            }
        }
        return bytes8(digest);
    }

    /// @dev Adds the verdict to every fighter's record and starts its cooldown. Its ticket stays, for a dispute.
    function _score(Battle battle, Standing standing) private returns (Tally memory tally) {
        // There are at most 32 fighters, of Power 160 at most, and the window has 32 bits.
        unchecked {
            tally.fighters = new uint256[](TICKETS_A_BATTLE * _squadSize(battle.ticket(0)));
            uint256 count = 0;
            for (uint256 place = 0; place < TICKETS_A_BATTLE; ++place) {
                for (uint256 id = battle.ticket(place); id != 0;) {
                    Bot bot = _bots[id];
                    _bots[id] = bot.withResult(standing.boutsWon(place)).coolingFrom(block.timestamp + _disputeWindow);
                    tally.totalPower += bot.genes().power();
                    tally.fighters[count++] = id;
                    id = bot.link();
                }
            }
        }
    }
}
