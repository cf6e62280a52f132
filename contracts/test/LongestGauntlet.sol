// SPDX-License-Identifier: MIT
// solhint-disable one-contract-per-file
pragma solidity 0.8.39;

import {BattleInputs, Entrant} from "../interfaces/IReferee.sol";
import {Gauntlet2Referee} from "../leagues/Gauntlet2Referee.sol";
import {Enemy, Runner} from "../leagues/GauntletEncounter.sol";
import {GauntletReferee} from "../leagues/GauntletReferee.sol";
import {Rolls} from "../leagues/Rolls.sol";

/// @notice Puts every loop of Gauntlet at its cap: nobody can fall or flee, and every blow needs both dodge rolls.
abstract contract Endless {
    uint256 public constant HEALTH = 1_000_000;
    uint256 public constant AGILITY = 310;

    function _endless(Enemy[] memory line) internal pure returns (Enemy[] memory) {
        for (uint256 stage = 0; stage < line.length; ++stage) {
            (line[stage].health, line[stage].agility, line[stage].criticalChance) = (HEALTH, AGILITY, 0);
        }
        return line;
    }

    function _endless(Runner memory bot) internal pure returns (Runner memory) {
        (bot.fullHealth, bot.health, bot.agility, bot.criticalChance) = (HEALTH, HEALTH, AGILITY, 0);
        return bot;
    }
}

contract LongestGauntletReferee is GauntletReferee, Endless {
    function _line(BattleInputs calldata battle, Rolls memory rolls) internal pure override returns (Enemy[] memory) {
        return _endless(super._line(battle, rolls));
    }

    function _runner(Entrant calldata entrant, uint256 coefficient) internal pure override returns (Runner memory) {
        return _endless(super._runner(entrant, coefficient));
    }
}

contract LongestGauntlet2Referee is Gauntlet2Referee, Endless {
    function _line(BattleInputs calldata battle, Rolls memory rolls) internal pure override returns (Enemy[] memory) {
        return _endless(super._line(battle, rolls));
    }

    function _runner(Entrant calldata entrant, uint256 coefficient) internal pure override returns (Runner memory) {
        return _endless(super._runner(entrant, coefficient));
    }
}
