// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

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

    function hottest(Bot[3] calldata parents, uint256 time, uint256 minute) external pure returns (Bot) {
        return Melting.hottest(parents, time, minute);
    }

    function classOf(Genes[] calldata squad) external pure returns (uint8) {
        return Draw.classOf(squad);
    }

    function boutsWon(bytes32 seed, Verdict verdict) external pure returns (uint256[4] memory won) {
        for (uint256 entrant = 0; entrant < won.length; ++entrant) {
            won[entrant] = Bracket.standingOf(seed, verdict).boutsWon(entrant);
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

    /// @notice For a bot that entered with this heat, in a battle whose dispute window closes at `finalAt`.
    function cooldown(
        uint256 heatAtEntry,
        uint256 finalAt,
        uint256 minute,
        uint256 time
    ) external view returns (uint256 readyAt, uint256 heat) {
        Bot bot = Bot.wrap(0).withTicket(0, 0, block.timestamp, heatAtEntry, 0, msg.sender).coolingFrom(finalAt);
        return (Cooldown.readyAt(bot, minute), Cooldown.heatAt(bot, time, minute));
    }
}
