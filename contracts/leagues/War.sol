// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {WarTables} from "../generated/WarTables.sol";
import {BattleInputs, Entrant, IReferee} from "../interfaces/IReferee.sol";
import {Referee} from "./Referee.sol";
import {Rolls, RollsLib} from "./Rolls.sol";
import {Army, SQUAD_SIZE, WarArmy} from "./WarArmy.sol";
import {Force, WarForce} from "./WarForce.sol";

/// @notice War: squads of three. A side's score is the organisation that it has left, in thousandths.
contract War2Referee is Referee {
    /// @inheritdoc IReferee
    function rules() external pure returns (string memory) {
        return "war/2";
    }

    /// @inheritdoc IReferee
    function squadSize() external pure returns (uint8) {
        return uint8(SQUAD_SIZE);
    }

    /// @inheritdoc IReferee
    function tacticsCount() external pure returns (uint16) {
        return 1;
    }

    /// @dev Nothing is carried into the final: it starts with full organisation.
    function _fight(
        BattleInputs calldata battle,
        uint256 index,
        Entrant calldata first,
        Entrant calldata second,
        int256[2] memory
    ) internal pure override returns (int256[2] memory) {
        Force memory a = WarForce.deploy(_army(first), RollsLib.open(battle.seed, index, 0));
        Force memory b = WarForce.deploy(_army(second), RollsLib.open(battle.seed, index, 1));
        Rolls memory field = RollsLib.open(battle.seed, index, RollsLib.FIELD);
        (Force memory attacker, Force memory defender) = field.between(0, 1) == 0 ? (a, b) : (b, a);
        _applyModifiers(attacker, defender, field);
        a.rollAbilities(b);
        b.rollAbilities(a);
        _fightRounds(attacker, defender, field);
        return [a.score(b), b.score(a)];
    }

    function _army(Entrant calldata entrant) internal pure virtual returns (Army memory) {
        return WarArmy.muster(entrant.squad);
    }

    function _comesUp(Rolls memory field, uint256 chance) internal pure virtual returns (bool) {
        return WarForce.comesUp(field, chance);
    }

    function _applyModifiers(Force memory attacker, Force memory defender, Rolls memory field) private pure {
        uint256 ground = field.between(0, WarTables.GROUNDS - 1);
        uint256 weather = field.between(0, WarTables.WEATHERS - 1);
        defender.scaleForBout(WarTables.groundAttack(ground), WarTables.groundDefence(ground));
        if (_comesUp(field, WarTables.RIVER_CHANCE)) {
            attacker.scaleForBout(WarTables.RIVER_ATTACK, WarTables.RIVER_DEFENCE);
        }
        _applySharedModifiers(attacker, weather);
        _applySharedModifiers(defender, weather);
    }

    function _applySharedModifiers(Force memory force, uint256 weather) private pure {
        force.scaleForBout(WarTables.weatherAttack(weather), WarTables.weatherDefence(weather));
        force.scaleForBout(force.army.supply, force.army.supply);
        force.scaleForBout(force.army.command, force.army.command);
    }

    function _fightRounds(Force memory attacker, Force memory defender, Rolls memory field) private pure {
        if (_comesUp(field, WarTables.SURPRISE_CHANCE)) {
            defender.scaleForRound(WarTables.SURPRISE_ATTACK, WarTables.SURPRISE_DEFENCE);
        }
        for (uint256 round = 0; round < WarTables.MAX_ROUNDS; ++round) {
            if (attacker.standing == 0 || defender.standing == 0) return;
            if (_comesUp(field, WarTables.BREAKTHROUGH_CHANCE)) {
                attacker.scaleForRound(WarTables.BREAKTHROUGH_ATTACK, WarTables.BREAKTHROUGH_DEFENCE);
            }
            _encircle(attacker, defender);
            _encircle(defender, attacker);
            attacker.exchange(defender);
        }
    }

    function _encircle(Force memory force, Force memory enemy) private pure {
        if (2 * force.standing <= enemy.standing) {
            force.scaleForRound(WarTables.ENCIRCLEMENT_ATTACK, WarTables.ENCIRCLEMENT_DEFENCE);
        }
    }
}
