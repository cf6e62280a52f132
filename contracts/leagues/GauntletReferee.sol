// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Gauntlet1Tables} from "../generated/Gauntlet1Tables.sol";
import {GauntletTables} from "../generated/GauntletTables.sol";
import {BattleInputs, IReferee} from "../interfaces/IReferee.sol";
import {Genes} from "../types/Genes.sol";
import {Gauntlet} from "./Gauntlet.sol";
import {Enemy, Runner} from "./GauntletEncounter.sol";
import {Rolls} from "./Rolls.sol";

/// @notice The first version of Gauntlet, whose line is drawn from all the machines.
contract GauntletReferee is Gauntlet {
    /// @inheritdoc IReferee
    function rules() external pure returns (string memory) {
        return "gauntlet/1";
    }

    function _line(
        BattleInputs calldata,
        Rolls memory rolls
    ) internal pure virtual override returns (Enemy[] memory line) {
        line = new Enemy[](GauntletTables.LINE_LENGTH);
        for (uint256 stage = 0; stage < line.length; ++stage) {
            uint256 machine = rolls.between(0, GauntletTables.MACHINES - 1);
            line[stage] = Enemy({
                health: Gauntlet1Tables.enemyHealth(machine),
                minDamage: Gauntlet1Tables.enemyMinDamage(machine),
                maxDamage: Gauntlet1Tables.enemyMaxDamage(machine),
                criticalChance: Gauntlet1Tables.enemyCriticalChance(machine),
                agility: Gauntlet1Tables.enemyAgility(machine)
            });
        }
    }

    function _equip(Runner memory bot, Genes genes) internal pure override {
        bot.fullHealth = uint256(_stat(genes, Gauntlet1Tables.healthBase, Gauntlet1Tables.healthBonus));
        bot.damage = uint256(_stat(genes, Gauntlet1Tables.damageBase, Gauntlet1Tables.damageBonus));
        bot.criticalChance = uint256(
            _stat(genes, Gauntlet1Tables.criticalChanceBase, Gauntlet1Tables.criticalChanceBonus)
        );
        bot.agility = uint256(_stat(genes, Gauntlet1Tables.agilityBase, Gauntlet1Tables.agilityBonus));
        bot.armorProtection = uint256(
            _stat(genes, Gauntlet1Tables.armorProtectionBase, Gauntlet1Tables.armorProtectionBonus)
        );
        bot.defend = _stat(genes, Gauntlet1Tables.defendBase, Gauntlet1Tables.defendBonus);
    }
}
