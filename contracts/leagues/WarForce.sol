// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {WarTables} from "../generated/WarTables.sol";
import {Rolls} from "./Rolls.sol";
import {Ability, Army, Reach, SQUAD_SIZE, Unit} from "./WarArmy.sol";

/// @notice An army during a bout.
struct Force {
    Army army;
    Rolls rolls;
    /// @dev The first `standing` of these point to the units that can fight, in the order of their places.
    Unit[SQUAD_SIZE] fighting;
    uint256 standing;
    /// @dev The factors of this round alone.
    uint256 attack;
    uint256 defence;
}

using WarForce for Force global;

library WarForce {
    function deploy(Army memory army, Rolls memory rolls) internal pure returns (Force memory) {
        Unit[SQUAD_SIZE] memory fighting = [army.units[0], army.units[1], army.units[2]];
        return Force(army, rolls, fighting, SQUAD_SIZE, WarTables.ONE, WarTables.ONE);
    }

    function comesUp(Rolls memory rolls, uint256 chance) internal pure returns (bool) {
        return rolls.between(0, WarTables.ONE - 1) < chance;
    }

    function scaleForBout(Force memory force, uint256 attack, uint256 defence) internal pure {
        for (uint256 place = 0; place < SQUAD_SIZE; ++place) {
            _scale(force.army.units[place], attack, defence);
        }
    }

    function scaleForRound(Force memory force, uint256 attack, uint256 defence) internal pure {
        force.attack = _scaled(force.attack, attack);
        force.defence = _scaled(force.defence, defence);
    }

    function rollAbilities(Force memory own, Force memory enemy) internal pure {
        for (uint256 index = 0; index < own.army.abilityCount; ++index) {
            Ability memory ability = own.army.abilities[index];
            if (!comesUp(own.rolls, ability.usage)) continue;
            Unit[SQUAD_SIZE] memory units = (ability.reach == Reach.Enemy ? enemy : own).army.units;
            for (uint256 place = 0; place < SQUAD_SIZE; ++place) {
                if (ability.reach == Reach.Self && place != ability.owner) continue;
                if (ability.kinOnly && units[place].kind != own.army.units[ability.owner].kind) continue;
                _scale(units[place], ability.attack, ability.defence);
            }
        }
    }

    /// @notice Both sides aim before either is hit, so a unit that breaks still lands its attack.
    function exchange(Force memory a, Force memory b) internal pure {
        _aim(a, b);
        _aim(b, a);
        _takeHits(a, b);
        _takeHits(b, a);
        a.attack = a.defence = b.attack = b.defence = WarTables.ONE;
    }

    /// @notice Total organisation, counting what went below zero. A side that alone still stands counts only its
    /// fighting units, so that it wins however hard the others were hit.
    function score(Force memory own, Force memory enemy) internal pure returns (int256 total) {
        bool standsAlone = own.standing != 0 && enemy.standing == 0;
        for (uint256 place = 0; place < SQUAD_SIZE; ++place) {
            int256 organisation = own.army.units[place].organisation;
            if (organisation > 0 || !standsAlone) total += organisation;
        }
    }

    function _aim(Force memory own, Force memory enemy) private pure {
        for (uint256 index = 0; index < own.standing; ++index) {
            Unit memory unit = own.fighting[index];
            Unit memory target = enemy.fighting[own.rolls.between(0, enemy.standing - 1)];
            uint256 softness = target.softness;
            target.incoming += _scaled(unit.hardAttack * (WarTables.ONE - softness) + unit.softAttack * softness, 1);
        }
    }

    function _takeHits(Force memory own, Force memory enemy) private pure {
        uint256 standing = 0;
        for (uint256 index = 0; index < own.standing; ++index) {
            Unit memory unit = own.fighting[index];
            uint256 attack = _scaled(unit.incoming, enemy.attack);
            uint256 defence = _scaled(unit.defence, own.defence);
            unit.organisation -= int256(attack > defence ? 2 * attack - defence : attack);
            unit.incoming = 0;
            if (unit.organisation <= 0) continue;
            own.fighting[standing] = unit;
            ++standing;
        }
        own.standing = standing;
    }

    function _scale(Unit memory unit, uint256 attack, uint256 defence) private pure {
        unit.softAttack = _scaled(unit.softAttack, attack);
        unit.hardAttack = _scaled(unit.hardAttack, attack);
        unit.defence = _scaled(unit.defence, defence);
    }

    /// @dev Rounded half up.
    function _scaled(uint256 value, uint256 factor) private pure returns (uint256) {
        return (value * factor + WarTables.ONE / 2) / WarTables.ONE;
    }
}
