// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Hashes} from "@openzeppelin/contracts/utils/cryptography/Hashes.sol";
import {Result, SignedRound} from "../interfaces/IArena.sol";
import {IArenaErrors as Errors} from "../interfaces/IArenaErrors.sol";
import {IArenaEvents as Events, Skip} from "../interfaces/IArenaEvents.sol";
import {Birth} from "../rules/Birth.sol";
import {Bracket} from "../rules/Bracket.sol";
import {Battle, BattleStatus, TICKETS_A_BATTLE} from "../types/Battle.sol";
import {Bot} from "../types/Bot.sol";
import {Genes} from "../types/Genes.sol";
import {Placing} from "../types/Placing.sol";
import {Verdict} from "../types/Verdict.sol";
import {Battles} from "./Battles.sol";
import {Fingerprints} from "./Fingerprints.sol";
import {Keepers} from "./Keepers.sol";
import {Minting} from "./Minting.sol";
import {Pricing} from "./Pricing.sol";
import {Pool, PriceList, State, Terms} from "./State.sol";
import {Treasury} from "./Treasury.sol";

/// @notice From open battles and verdicts to records, cooldowns, rewards and pay.
/// @dev A batch calls it once, so it is linked, and takes none of the Arena's bytes.
library Settling {
    /// @dev What the results of one transaction share. `finish` writes the two sums.
    struct Batch {
        /// `Settled` or `Resolved`.
        BattleStatus status;
        /// The caller's number, or 0.
        uint16 keeper;
        uint256 finalAt;
        uint256 pay;
        uint256 earnings;
    }

    /// @dev The bots of one battle's tickets, and what those paid.
    struct Tally {
        uint256[] fighters;
        uint256 totalPower;
        uint256 fees;
        uint256 keeperShares;
    }

    function settle(
        State storage state,
        Terms memory terms,
        bytes32 fingerprint,
        SignedRound[] calldata rounds,
        Result[] calldata results
    ) public {
        Keepers.stakeBond(state, terms);
        // Battles that started together share a round, so the Beacon is asked once for a run of them.
        (uint64 known, bytes32 randomness) = (0, 0);
        for (uint256 i = 0; i < rounds.length; ++i) {
            known = rounds[i].round;
            randomness = terms.beacon.record(known, rounds[i].signature);
        }

        Batch memory batch = begin(state, terms, BattleStatus.Settled);
        bool isThisChain = Fingerprints.isRecent(state, fingerprint);
        for (uint256 i = 0; i < results.length; ++i) {
            Result calldata result = results[i];
            uint32 battleId = result.battleId;
            Battle battle = state.battles[battleId];
            if (battle.status() != BattleStatus.Open) {
                emit Events.ResultSkipped(battleId, Skip.NotOpen);
            } else if (!isThisChain) {
                emit Events.ResultSkipped(battleId, Skip.OtherFingerprint);
            } else {
                uint64 round = Battles.roundOf(terms, battle);
                if (round != known) (known, randomness) = (round, terms.beacon.randomnessOf(round));
                if (randomness == 0) emit Events.ResultSkipped(battleId, Skip.RoundUnknown);
                else
                    conclude(
                        state,
                        terms,
                        batch,
                        battleId,
                        battle,
                        Battles.seedOf(battleId, randomness),
                        result.verdict
                    );
            }
        }
        finish(state, batch);
    }

    function begin(State storage state, Terms memory terms, BattleStatus status) internal view returns (Batch memory) {
        return Batch(status, state.accounts[msg.sender].number, block.timestamp + terms.disputeWindow, 0, 0);
    }

    /// @notice The one way in which an open battle gets its result, from a keeper or from the Referee.
    function conclude(
        State storage state,
        Terms memory terms,
        Batch memory batch,
        uint32 battleId,
        Battle battle,
        bytes32 seed,
        Verdict verdict
    ) internal {
        require(verdict.isValid(), Errors.InvalidVerdict(battleId, verdict));
        Placing placing = Bracket.placingOf(seed, verdict);
        Tally memory tally = _score(state, battleId, battle, placing, batch.finalAt);
        _shareOut(state, batch, battleId, battle, tally);

        (uint32 reward, Genes genes, address winner) = (0, Genes.wrap(0), address(0));
        // An echo that is champion earns nothing.
        if (placing.champion() < battle.ticketCount()) {
            genes = Birth.reward(seed, tally.totalPower, tally.fighters.length);
            uint32 owner = state.bots[battle.center(placing.champion()).id()].owner();
            (reward, winner) = Minting.add(state, Minting.rewardOf(genes, block.timestamp, batch.finalAt), owner);
        }
        uint32 poolPlace = 0;
        if (battle.isEcho()) (battle, poolPlace) = (battle.settledNow(), _joinPool(state, battleId, battle));
        Battles.close(state, battleId, battle.withOutcome(batch.status, verdict, reward, batch.keeper));
        Battles.listAsSettled(state, battleId);
        if (batch.keeper == 0) state.strangers[battleId] = msg.sender;

        bool byReferee = batch.status == BattleStatus.Resolved;
        emit Events.BattleSettled(
            battleId,
            msg.sender,
            seed,
            verdict,
            byReferee,
            reward,
            genes,
            uint40(block.timestamp),
            poolPlace
        );
        terms.bots.announceResult(address(0), winner, reward, tally.fighters);
    }

    function finish(State storage state, Batch memory batch) internal {
        Treasury.credit(state, msg.sender, batch.pay);
        Treasury.earn(state, batch.earnings);
    }

    /// @dev Adds the verdict to every fighter's record, and starts its cooldown.
    function _score(
        State storage state,
        uint32 battleId,
        Battle battle,
        Placing placing,
        uint256 finalAt
    ) private returns (Tally memory) {
        uint256[] memory fighters = Battles.fightersOf(state, battleId, battle);
        (uint256 totalPower, uint256 fees, uint256 keeperShares) = (0, 0, 0);
        // There are at most 32 fighters, of Power 160 at most, and a price has 88 bits.
        unchecked {
            uint256 size = battle.wings() + 1;
            for (uint256 index = 0; index < fighters.length; ++index) {
                uint256 id = fighters[index];
                Bot bot = state.bots[id];
                state.bots[id] = bot.withResult(placing.boutsWon(index / size)).coolingFrom(finalAt);
                totalPower += bot.genes().power();
                if (index % size == 0) {
                    PriceList storage paid = Pricing.paidBy(state, bot);
                    (fees, keeperShares) = (fees + paid.entryFee, keeperShares + paid.keeperShare);
                }
            }
        }
        return Tally(fighters, totalPower, fees, keeperShares);
    }

    /// @dev Each ticket pays a quarter of the keeper's share: half to who started the battle, and half to the caller.
    function _shareOut(
        State storage state,
        Batch memory batch,
        uint32 battleId,
        Battle battle,
        Tally memory tally
    ) private {
        // These sums are bounded by the balance, and `Pricing` keeps every share below four fees.
        unchecked {
            uint256 share = tally.keeperShares / TICKETS_A_BATTLE;
            batch.earnings += tally.fees - share;
            if (battle.keeper() != batch.keeper || batch.keeper == 0) {
                Treasury.credit(state, Battles.workerOf(state, battleId, battle), share / 2);
                share -= share / 2;
            }
            batch.pay += share;
        }
    }

    /// @dev The ticket becomes an echo only now, so that one whose battle is voided never does.
    function _joinPool(State storage state, uint32 battleId, Battle battle) private returns (uint32 place) {
        Pool storage pool = state.pools[battle.league()][battle.poolClass()];
        place = pool.size;
        bytes32 digest = Hashes.efficientKeccak256(pool.digest, bytes32(uint256(battleId)));
        // A pool has no more echoes than there are battles.
        unchecked {
            (pool.size, pool.digest) = (place + 1, bytes28(digest));
        }
        pool.battles[place] = battleId;
    }
}
