// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {BattleInputs, Entrant} from "../interfaces/IReferee.sol";
import {Gauntlet2Referee} from "../leagues/Gauntlet.sol";
import {Enemy, Runner} from "../leagues/GauntletEncounter.sol";
import {Rolls} from "../leagues/Rolls.sol";

/// @notice Puts every loop of Gauntlet at its cap: nobody can fall or flee, and every blow needs both dodge rolls.
contract LongestGauntlet is Gauntlet2Referee {
    uint256 public constant HEALTH = 1_000_000;
    uint256 public constant AGILITY = 310;

    function _line(
        BattleInputs calldata battle,
        Rolls memory rolls
    ) internal pure override returns (Enemy[] memory line) {
        line = super._line(battle, rolls);
        for (uint256 stage = 0; stage < line.length; ++stage) {
            (line[stage].health, line[stage].agility, line[stage].criticalChance) = (HEALTH, AGILITY, 0);
        }
    }

    function _runner(Entrant calldata entrant, uint256 coefficient) internal pure override returns (Runner memory bot) {
        bot = super._runner(entrant, coefficient);
        (bot.fullHealth, bot.health, bot.agility, bot.criticalChance) = (HEALTH, HEALTH, AGILITY, 0);
    }
}
