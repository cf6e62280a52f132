// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {War1Tables} from "../generated/War1Tables.sol";
import {WarTables} from "../generated/WarTables.sol";
import {Fighter, IReferee} from "../interfaces/IReferee.sol";
import {Genes} from "../types/Genes.sol";
import {War} from "./War.sol";
import {Ability, Army, Reach, Unit} from "./WarArmy.sol";

/// @notice The first version of War.
contract WarReferee is War {
    /// @inheritdoc IReferee
    function rules() external pure returns (string memory) {
        return "war/1";
    }

    function _unit(Genes genes) internal pure override returns (Unit memory unit) {
        uint256 point = WarTables.pointValue(genes.generation());
        unit.softAttack = point * _points(genes, War1Tables.BASE_SOFT_ATTACK, War1Tables.softAttackBonus);
        unit.hardAttack = point * _points(genes, War1Tables.BASE_HARD_ATTACK, War1Tables.hardAttackBonus);
        unit.softness = (WarTables.ONE * _points(genes, War1Tables.BASE_SOFTNESS, War1Tables.softnessBonus)) / 100;
        unit.defence = point * _points(genes, War1Tables.BASE_DEFENCE, War1Tables.defenceBonus);
        unit.organisation = int256(point * _points(genes, War1Tables.BASE_ORGANISATION, War1Tables.organisationBonus));
        unit.kind = WarTables.kind(genes.variant(WarTables.KIND_SLOT));
    }

    function _addAbility(Army memory army, uint256 ability, uint256 owner) internal pure override {
        army.abilities[army.abilityCount] = Ability({
            reach: Reach(War1Tables.abilityReach(ability)),
            owner: owner,
            kinOnly: War1Tables.abilityKinOnly(ability) != 0,
            usage: War1Tables.abilityUsage(ability),
            attack: War1Tables.abilityAttack(ability),
            defence: War1Tables.abilityDefence(ability)
        });
        ++army.abilityCount;
    }

    function _command(uint256 variant) internal pure override returns (uint256) {
        return War1Tables.command(variant);
    }

    function _comboCount() internal pure override returns (uint256) {
        return War1Tables.COMBOS;
    }

    function _hasCombo(Fighter[] calldata squad, uint256 combo) internal pure override returns (bool) {
        return _variantsIn(squad, War1Tables.comboSlot(combo)) == War1Tables.comboVariants(combo);
    }
}
