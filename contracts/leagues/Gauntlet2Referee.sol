// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Gauntlet2Tables} from "../generated/Gauntlet2Tables.sol";
import {GauntletTables} from "../generated/GauntletTables.sol";
import {BattleInputs, IReferee} from "../interfaces/IReferee.sol";
import {Genes} from "../types/Genes.sol";
import {Gauntlet} from "./Gauntlet.sol";
import {Enemy, Runner} from "./GauntletEncounter.sol";
import {Rolls} from "./Rolls.sol";

/// @notice The second version of Gauntlet, whose line is drawn from the machines of the week of the battle's start.
contract Gauntlet2Referee is Gauntlet {
    /// @inheritdoc IReferee
    function rules() external pure returns (string memory) {
        return "gauntlet/2";
    }

    function _line(
        BattleInputs calldata battle,
        Rolls memory rolls
    ) internal pure virtual override returns (Enemy[] memory line) {
        uint256 week =
            ((battle.startedAt + Gauntlet2Tables.WEEK_OFFSET) / Gauntlet2Tables.WEEK_SECONDS) % Gauntlet2Tables.WEEKS;
        uint256 first = Gauntlet2Tables.firstPlace(week);
        uint256 last = Gauntlet2Tables.firstPlace(week + 1) - 1;
        line = new Enemy[](GauntletTables.LINE_LENGTH);
        for (uint256 stage = 0; stage < line.length; ++stage) {
            uint256 machine = Gauntlet2Tables.machineAt(rolls.between(first, last));
            line[stage] = Enemy({
                health: Gauntlet2Tables.enemyHealth(machine),
                minDamage: Gauntlet2Tables.enemyMinDamage(machine),
                maxDamage: Gauntlet2Tables.enemyMaxDamage(machine),
                criticalChance: Gauntlet2Tables.enemyCriticalChance(machine),
                agility: Gauntlet2Tables.enemyAgility(machine)
            });
        }
    }

    function _equip(Runner memory bot, Genes genes) internal pure override {
        bot.fullHealth = uint256(_stat(genes, Gauntlet2Tables.healthBase, Gauntlet2Tables.healthBonus));
        bot.damage = uint256(_stat(genes, Gauntlet2Tables.damageBase, Gauntlet2Tables.damageBonus));
        bot.criticalChance = uint256(
            _stat(genes, Gauntlet2Tables.criticalChanceBase, Gauntlet2Tables.criticalChanceBonus)
        );
        bot.agility = uint256(_stat(genes, Gauntlet2Tables.agilityBase, Gauntlet2Tables.agilityBonus));
        bot.armorProtection = uint256(
            _stat(genes, Gauntlet2Tables.armorProtectionBase, Gauntlet2Tables.armorProtectionBonus)
        );
        bot.defend = _stat(genes, Gauntlet2Tables.defendBase, Gauntlet2Tables.defendBonus);
    }
}
