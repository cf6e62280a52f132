// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IArena} from "../interfaces/IArena.sol";
import {IArenaErrors as Errors} from "../interfaces/IArenaErrors.sol";
import {IArenaEvents as Events} from "../interfaces/IArenaEvents.sol";
import {Replays} from "../Replays.sol";
import {Birth} from "../rules/Birth.sol";
import {Bracket} from "../rules/Bracket.sol";
import {Battle, BattleStatus} from "../types/Battle.sol";
import {Bot} from "../types/Bot.sol";
import {Genes} from "../types/Genes.sol";
import {Placing} from "../types/Placing.sol";
import {Verdict} from "../types/Verdict.sol";
import {Battles} from "./Battles.sol";
import {Keepers} from "./Keepers.sol";
import {Minting} from "./Minting.sol";
import {Owners} from "./Owners.sol";
import {Pricing} from "./Pricing.sol";
import {Settling} from "./Settling.sol";
import {State, Terms, VOID_AFTER_SECONDS} from "./State.sol";
import {Treasury} from "./Treasury.sol";

/// @notice What anyone can do when a keeper lies, when none comes, and when the beacon stops. No pause affects it.
/// @dev Honest play never comes here, so it is linked, and takes none of the Arena's bytes.
library Recourse {
    function dispute(State storage state, Terms memory terms, uint32 battleId) public {
        Battle battle = _battleIn(state, BattleStatus.Settled, battleId);
        uint256 settledAt = Battles.settledAt(state, battle);
        uint256 closesAt = settledAt + terms.disputeWindow;
        require(block.timestamp < closesAt, Errors.DisputeWindowClosed(battleId, closesAt));
        bytes32 seed = Battles.seedOf(battleId, terms.beacon.randomnessOf(Battles.roundOf(terms, battle)));
        Verdict verdict = Replays.verdictOf(IArena(address(this)), battleId, seed);
        require(!(verdict == battle.verdict()), Errors.ResultIsRight(battleId));

        Placing truth = Bracket.placingOf(seed, verdict);
        uint256[] memory fighters = Battles.fightersOf(state, battleId, battle);
        uint256 totalPower = _rescore(state, fighters, battle, Bracket.placingOf(seed, battle.verdict()), truth);
        bool isRewarded = truth.champion() < battle.ticketCount();
        uint32 owner = isRewarded ? state.bots[battle.center(truth.champion()).id()].owner() : 0;
        (uint32 token, address from, address to) = (battle.reward(), address(0), address(0));
        if (token != 0) {
            (from, to) = Owners.move(state, token, owner);
        } else if (isRewarded) {
            Genes withheld = Birth.reward(seed, totalPower, fighters.length);
            (token, to) = Minting.add(state, Minting.rewardOf(withheld, settledAt, closesAt), owner);
        }
        uint32 reward = isRewarded ? token : 0;
        state.battles[battleId] = battle.withOutcome(BattleStatus.Overturned, verdict, reward, battle.keeper());

        address liar = state.keeperAt[battle.keeper()];
        uint256 slashed = Keepers.punish(state, terms, liar);
        Genes genes = state.bots[reward].genes();
        emit Events.BattleOverturned(battleId, liar, msg.sender, verdict, slashed, reward, genes);
        terms.bots.announceResult(from, to, token, fighters);
    }

    function resolve(State storage state, Terms memory terms, uint32 battleId, bytes calldata signature) public {
        Battle battle = _battleIn(state, BattleStatus.Open, battleId);
        _requireTime(battleId, Battles.resolvableAt(terms, battle));
        bytes32 seed = Battles.seedOf(battleId, terms.beacon.record(Battles.roundOf(terms, battle), signature));
        Verdict verdict = Replays.verdictOf(IArena(address(this)), battleId, seed);

        Settling.Batch memory batch = Settling.begin(state, terms, BattleStatus.Resolved);
        Settling.conclude(state, terms, batch, battleId, battle, seed, verdict);
        Settling.finish(state, batch);
    }

    function voidBattle(State storage state, Terms memory terms, uint32 battleId) public {
        Battle battle = _battleIn(state, BattleStatus.Open, battleId);
        _requireTime(battleId, battle.startedAt() + VOID_AFTER_SECONDS);
        // Otherwise whoever knows that they have lost could take a refund instead.
        bytes32 randomness = terms.beacon.randomnessOf(Battles.roundOf(terms, battle));
        bool isDecided =
            randomness != 0 &&
                Replays.hasVerdict(IArena(address(this)), battleId, Battles.seedOf(battleId, randomness));
        require(!isDecided, Errors.BattleCanBeResolved(battleId));

        Battles.close(state, battleId, battle.withOutcome(BattleStatus.Voided, battle.verdict(), 0, battle.keeper()));
        uint256[] memory fighters = Battles.fightersOf(state, battleId, battle);
        for (uint256 i = 0; i < fighters.length; ++i) state.bots[fighters[i]] = state.bots[fighters[i]].released();
        for (uint256 place = 0; place < battle.ticketCount(); ++place) {
            Bot center = state.bots[battle.center(place).id()];
            Treasury.credit(state, Owners.holderOf(state, center), Pricing.paidBy(state, center).entryFee);
        }
        emit Events.BattleVoided(battleId);
    }

    /// @dev Of a bot's word, only wins and losses depend on a verdict. They are sums, so later battles do not matter.
    function _rescore(
        State storage state,
        uint256[] memory fighters,
        Battle battle,
        Placing lie,
        Placing truth
    ) private returns (uint256 totalPower) {
        for (uint256 index = 0; index < fighters.length; ++index) {
            (Bot bot, uint256 place) = (state.bots[fighters[index]], index / (battle.wings() + 1));
            state.bots[fighters[index]] = bot.withoutResult(lie.boutsWon(place)).withResult(truth.boutsWon(place));
            totalPower += bot.genes().power();
        }
    }

    function _requireTime(uint32 battleId, uint256 allowedAt) private view {
        require(block.timestamp >= allowedAt, Errors.TooEarly(battleId, allowedAt));
    }

    function _battleIn(State storage state, BattleStatus status, uint32 battleId) private view returns (Battle battle) {
        battle = state.battles[battleId];
        require(battle.status() == status, Errors.WrongBattleStatus(battleId, battle.status()));
    }
}
