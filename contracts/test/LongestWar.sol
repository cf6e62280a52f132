// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {WarTables} from "../generated/WarTables.sol";
import {Entrant} from "../interfaces/IReferee.sol";
import {Rolls} from "../leagues/Rolls.sol";
import {War2Referee} from "../leagues/War.sol";
import {Army, SQUAD_SIZE} from "../leagues/WarArmy.sol";

/// @notice Puts every loop of War at its cap: no unit can break, and every ability, combo and event comes up.
contract LongestWar is War2Referee {
    int256 public constant ORGANISATION = 1e12;

    function _army(Entrant calldata entrant) internal pure override returns (Army memory army) {
        army = super._army(entrant);
        for (uint256 place = 0; place < SQUAD_SIZE; ++place) army.units[place].organisation = ORGANISATION;
        for (uint256 index = 0; index < army.abilityCount; ++index) army.abilities[index].usage = WarTables.ONE;
    }

    function _comesUp(Rolls memory field, uint256) internal pure override returns (bool) {
        return super._comesUp(field, WarTables.ONE);
    }
}
