// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Tables} from "../generated/Tables.sol";
import {WarTables} from "../generated/WarTables.sol";
import {Fighter} from "../interfaces/IReferee.sol";
import {Genes} from "../types/Genes.sol";

uint256 constant SQUAD_SIZE = 3;

/// @notice A bot during a bout. Stats are in thousandths.
struct Unit {
    uint256 softAttack;
    uint256 hardAttack;
    uint256 softness;
    uint256 defence;
    int256 organisation;
    uint256 kind;
    /// @dev The sum of this round's attacks on it.
    uint256 incoming;
}

enum Reach {
    Team,
    Self,
    Enemy
}

/// @notice An ability or a combo.
struct Ability {
    Reach reach;
    /// @dev The place of its owner. A combo is the center's.
    uint256 owner;
    bool kinOnly;
    uint256 usage;
    uint256 attack;
    uint256 defence;
}

struct Army {
    Unit[SQUAD_SIZE] units;
    /// @dev In the order in which they are rolled: each bot's, then the combos. Only `abilityCount` are set.
    Ability[] abilities;
    uint256 abilityCount;
    uint256 supply;
    uint256 command;
}

/// @notice How Power and modules make an army of a squad.
library WarArmy {
    function muster(Fighter[] calldata squad) internal pure returns (Army memory army) {
        army.abilities = new Ability[](SQUAD_SIZE + WarTables.COMBOS);
        army.supply = WarTables.ONE;
        army.command = WarTables.ONE + WarTables.command(squad[0].genes.variant(WarTables.COMMAND_SLOT));
        for (uint256 place = 0; place < SQUAD_SIZE; ++place) {
            Genes genes = squad[place].genes;
            army.units[place] = _unit(genes);
            army.supply -= WarTables.SUPPLY_LOSS_PER_HEAT * squad[place].heat;
            _addAbility(army, genes.variant(WarTables.ABILITY_SLOT), place);
        }
        army.abilities[0].usage *= 2;
        for (uint256 combo = 0; combo < WarTables.COMBOS; ++combo) {
            if (_hasCombo(squad, combo)) {
                _addAbility(army, WarTables.FIRST_COMBO + combo, 0);
            }
        }
    }

    function _unit(Genes genes) private pure returns (Unit memory unit) {
        uint256 point = WarTables.pointValue(genes.generation());
        unit.softAttack = point * _points(genes, WarTables.BASE_SOFT_ATTACK, WarTables.softAttackBonus);
        unit.hardAttack = point * _points(genes, WarTables.BASE_HARD_ATTACK, WarTables.hardAttackBonus);
        unit.softness = (WarTables.ONE * _points(genes, WarTables.BASE_SOFTNESS, WarTables.softnessBonus)) / 100;
        unit.defence = point * _points(genes, WarTables.BASE_DEFENCE, WarTables.defenceBonus);
        unit.organisation = int256(point * _points(genes, WarTables.BASE_ORGANISATION, WarTables.organisationBonus));
        unit.kind = WarTables.kind(genes.variant(WarTables.KIND_SLOT));
    }

    /// @dev The abilities by the variant of the Back, and from `FIRST_COMBO` the combos.
    function _addAbility(Army memory army, uint256 ability, uint256 owner) private pure {
        army.abilities[army.abilityCount] = Ability({
            reach: Reach(WarTables.abilityReach(ability)),
            owner: owner,
            kinOnly: WarTables.abilityKinOnly(ability) != 0,
            usage: WarTables.abilityUsage(ability),
            attack: WarTables.abilityAttack(ability),
            defence: WarTables.abilityDefence(ability)
        });
        ++army.abilityCount;
    }

    function _hasCombo(Fighter[] calldata squad, uint256 combo) private pure returns (bool) {
        return _variantsIn(squad, WarTables.comboSlot(combo)) == WarTables.comboVariants(combo);
    }

    /// @dev The tables keep every stat positive, and softness at most 1, whatever the modules.
    function _points(
        Genes genes,
        uint256 total,
        function(uint256) pure returns (uint256) bonus
    ) private pure returns (uint256) {
        for (uint256 slot = 0; slot < Tables.SLOTS; ++slot) {
            total += bonus(genes.module(slot));
        }
        return total - Tables.SLOTS * WarTables.BONUS_OFFSET;
    }

    /// @dev As a set of bits.
    function _variantsIn(Fighter[] calldata squad, uint256 slot) private pure returns (uint256 variants) {
        for (uint256 place = 0; place < SQUAD_SIZE; ++place) {
            variants |= 1 << squad[place].genes.variant(slot);
        }
    }
}
