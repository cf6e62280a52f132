// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Entrant} from "../interfaces/IReferee.sol";
import {Enemy, Runner} from "../leagues/GauntletEncounter.sol";
import {GauntletReferee} from "../leagues/GauntletReferee.sol";
import {Rolls} from "../leagues/Rolls.sol";

/// @notice Gauntlet with every loop at its cap: nobody can fall or flee, and every blow needs both dodge rolls.
contract LongestGauntlet is GauntletReferee {
    uint256 public constant HEALTH = 1_000_000;
    uint256 public constant AGILITY = 310;

    function _line(Rolls memory rolls) internal pure override returns (Enemy[] memory line) {
        line = super._line(rolls);
        for (uint256 stage = 0; stage < line.length; ++stage) {
            (line[stage].health, line[stage].agility, line[stage].criticalChance) = (HEALTH, AGILITY, 0);
        }
    }

    function _runner(Entrant calldata entrant, uint256 coefficient) internal pure override returns (Runner memory bot) {
        bot = super._runner(entrant, coefficient);
        (bot.fullHealth, bot.health, bot.agility, bot.criticalChance) = (HEALTH, HEALTH, AGILITY, 0);
    }
}
