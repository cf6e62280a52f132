// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {War2Tables} from "../generated/War2Tables.sol";
import {WarTables} from "../generated/WarTables.sol";
import {Fighter, IReferee} from "../interfaces/IReferee.sol";
import {Genes} from "../types/Genes.sol";
import {War} from "./War.sol";
import {Ability, Army, Reach, Unit} from "./WarArmy.sol";

/// @notice The second version of War, in which every bot is soft or hard, and armed against one of the two.
contract War2Referee is War {
    /// @inheritdoc IReferee
    function rules() external pure returns (string memory) {
        return "war/2";
    }

    function _unit(Genes genes) internal pure override returns (Unit memory unit) {
        uint256 point = WarTables.pointValue(genes.generation());
        unit.softAttack = point * _points(genes, War2Tables.BASE_SOFT_ATTACK, War2Tables.softAttackBonus);
        unit.hardAttack = point * _points(genes, War2Tables.BASE_HARD_ATTACK, War2Tables.hardAttackBonus);
        unit.softness = (WarTables.ONE * _points(genes, War2Tables.BASE_SOFTNESS, War2Tables.softnessBonus)) / 100;
        unit.defence = point * _points(genes, War2Tables.BASE_DEFENCE, War2Tables.defenceBonus);
        unit.organisation = int256(point * _points(genes, War2Tables.BASE_ORGANISATION, War2Tables.organisationBonus));
        unit.kind = WarTables.kind(genes.variant(WarTables.KIND_SLOT));
    }

    function _addAbility(Army memory army, uint256 ability, uint256 owner) internal pure override {
        army.abilities[army.abilityCount] = Ability({
            reach: Reach(War2Tables.abilityReach(ability)),
            owner: owner,
            kinOnly: War2Tables.abilityKinOnly(ability) != 0,
            usage: War2Tables.abilityUsage(ability),
            attack: War2Tables.abilityAttack(ability),
            defence: War2Tables.abilityDefence(ability)
        });
        ++army.abilityCount;
    }

    function _command(uint256 variant) internal pure override returns (uint256) {
        return War2Tables.command(variant);
    }

    function _comboCount() internal pure override returns (uint256) {
        return War2Tables.COMBOS;
    }

    function _hasCombo(Fighter[] calldata squad, uint256 combo) internal pure override returns (bool) {
        return _variantsIn(squad, War2Tables.comboSlot(combo)) == War2Tables.comboVariants(combo);
    }
}
