// SPDX-License-Identifier: MIT
// solhint-disable one-contract-per-file
pragma solidity 0.8.39;

import {WarTables} from "../generated/WarTables.sol";
import {Entrant} from "../interfaces/IReferee.sol";
import {Rolls} from "../leagues/Rolls.sol";
import {War2Referee} from "../leagues/War2Referee.sol";
import {Army, SQUAD_SIZE} from "../leagues/WarArmy.sol";
import {WarReferee} from "../leagues/WarReferee.sol";

/// @notice Puts every loop of War at its cap: no unit can break, and every ability, combo and event comes up.
abstract contract Unbreakable {
    int256 public constant ORGANISATION = 1e12;

    function _unbreakable(Army memory army) internal pure returns (Army memory) {
        for (uint256 place = 0; place < SQUAD_SIZE; ++place) {
            army.units[place].organisation = ORGANISATION;
        }
        for (uint256 index = 0; index < army.abilityCount; ++index) {
            army.abilities[index].usage = WarTables.ONE;
        }
        return army;
    }
}

contract LongestWarReferee is WarReferee, Unbreakable {
    function _army(Entrant calldata entrant) internal pure override returns (Army memory) {
        return _unbreakable(super._army(entrant));
    }

    function _comesUp(Rolls memory field, uint256) internal pure override returns (bool) {
        return super._comesUp(field, WarTables.ONE);
    }
}

contract LongestWar2Referee is War2Referee, Unbreakable {
    function _army(Entrant calldata entrant) internal pure override returns (Army memory) {
        return _unbreakable(super._army(entrant));
    }

    function _comesUp(Rolls memory field, uint256) internal pure override returns (bool) {
        return super._comesUp(field, WarTables.ONE);
    }
}
