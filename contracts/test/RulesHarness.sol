// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Enemy, GauntletEncounter, Runner} from "../leagues/GauntletEncounter.sol";
import {Rolls} from "../leagues/Rolls.sol";
import {Birth} from "../rules/Birth.sol";
import {Bracket} from "../rules/Bracket.sol";
import {Cooldown} from "../rules/Cooldown.sol";
import {Draw} from "../rules/Draw.sol";
import {Groups} from "../rules/Groups.sol";
import {Melting} from "../rules/Melting.sol";
import {Bot} from "../types/Bot.sol";
import {Genes} from "../types/Genes.sol";
import {Verdict} from "../types/Verdict.sol";

/// @notice Opens the rule libraries to the differential tests.
contract RulesHarness {
    function healthAfter(Runner calldata runner, Enemy calldata enemy) external pure returns (uint256) {
        Runner memory bot = runner;
        GauntletEncounter.fight(bot, enemy, Rolls(1));
        return bot.health;
    }

    function starter(uint256 id) external pure returns (Genes) {
        return Birth.starter(id);
    }

    function reward(bytes32 seed, Genes[] calldata fighters) external pure returns (Genes genes, uint256 zeroChance) {
        uint256 totalPower = 0;
        for (uint256 index = 0; index < fighters.length; ++index) {
            totalPower += fighters[index].power();
        }
        return (
            Birth.reward(seed, totalPower, fighters.length),
            Birth.generationZeroChance(totalPower, fighters.length)
        );
    }

    function requireForgeable(Bot[3] calldata parents, Genes genes) external pure {
        Melting.requirePossible(parents, genes);
    }

    /// @notice A word with nothing but the cooldown that the Forge would give it.
    function forgedCooldown(
        Bot[3] calldata parents,
        uint256 time,
        uint256 minute,
        uint256 window
    ) external pure returns (Bot) {
        (uint256 rung, uint256 finalAt) = Melting.cooldownOf(parents, time, minute, window);
        return Bot.wrap(0).withCooldown(rung, finalAt);
    }

    function classOf(Bot[] calldata squad) external pure returns (uint8) {
        return Draw.classOf(squad);
    }

    function boutsWon(bytes32 seed, Verdict verdict) external pure returns (uint256[4] memory won) {
        for (uint256 entrant = 0; entrant < won.length; ++entrant) {
            won[entrant] = Bracket.placingOf(seed, verdict).boutsWon(entrant);
        }
    }

    function spread(
        int256 totalWeight,
        uint256 squadSize,
        uint256 waited,
        uint256 step
    ) external pure returns (int256 group, int256 low, int256 high) {
        group = Groups.groupOf(totalWeight, squadSize);
        (low, high) = Groups.spreadOf(group, waited, step);
    }

    /// @notice For a bot that entered with this heat, in a battle that was settled at `settledAt`.
    function cooldown(
        uint256 heatAtEntry,
        uint256 settledAt,
        uint256 minute,
        uint256 window,
        uint256 time
    ) external view returns (uint256 readyAt, uint256 heat) {
        Bot bot = Bot.wrap(0).enteringNow(heatAtEntry).coolingFrom(settledAt + window);
        readyAt = Cooldown.readyAt(bot, minute, window);
        heat = Cooldown.heatAfter(bot, time > readyAt ? time - readyAt : 0, minute);
    }
}
