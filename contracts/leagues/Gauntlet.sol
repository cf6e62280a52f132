// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {GauntletTables} from "../generated/GauntletTables.sol";
import {Tables} from "../generated/Tables.sol";
import {BattleInputs, Entrant, IReferee} from "../interfaces/IReferee.sol";
import {Genes} from "../types/Genes.sol";
import {Enemy, GauntletEncounter, Runner} from "./GauntletEncounter.sol";
import {Referee} from "./Referee.sol";
import {Rolls, RollsLib} from "./Rolls.sol";

/// @notice Gauntlet: both bots run the same line of wild machines. A side's score ranks survival first, then enemies
/// destroyed, health left and damage dealt.
contract Gauntlet2Referee is Referee {
    /// @inheritdoc IReferee
    function rules() external pure returns (string memory) {
        return "gauntlet/2";
    }

    /// @inheritdoc IReferee
    function squadSize() external pure returns (uint8) {
        return 1;
    }

    /// @inheritdoc IReferee
    function tacticsCount() external pure returns (uint16) {
        return uint16(GauntletTables.TACTICS_LINES ** 2);
    }

    function _fight(
        BattleInputs calldata battle,
        uint256 index,
        Entrant calldata a,
        Entrant calldata b,
        int256[2] memory
    ) internal pure override returns (int256[2] memory) {
        Enemy[] memory line = _line(battle, RollsLib.open(battle.seed, index, RollsLib.FIELD));
        uint256 coefficient = _dayCoefficient(battle);
        return
            [
                _run(_runner(a, coefficient), line, RollsLib.open(battle.seed, index, 0)),
                _run(_runner(b, coefficient), line, RollsLib.open(battle.seed, index, 1))
            ];
    }

    /// @dev Drawn from the machines of the week of the battle's time.
    function _line(
        BattleInputs calldata battle,
        Rolls memory rolls
    ) internal pure virtual returns (Enemy[] memory line) {
        uint256 week =
            ((battle.startedAt + GauntletTables.WEEK_OFFSET) / GauntletTables.WEEK_SECONDS) % GauntletTables.WEEKS;
        uint256 first = GauntletTables.firstPlace(week);
        uint256 last = GauntletTables.firstPlace(week + 1) - 1;
        line = new Enemy[](GauntletTables.LINE_LENGTH);
        for (uint256 stage = 0; stage < line.length; ++stage) {
            uint256 machine = GauntletTables.machineAt(rolls.between(first, last));
            line[stage] = Enemy({
                health: GauntletTables.enemyHealth(machine),
                minDamage: GauntletTables.enemyMinDamage(machine),
                maxDamage: GauntletTables.enemyMaxDamage(machine),
                criticalChance: GauntletTables.enemyCriticalChance(machine),
                agility: GauntletTables.enemyAgility(machine)
            });
        }
    }

    function _runner(Entrant calldata entrant, uint256 coefficient) internal pure virtual returns (Runner memory bot) {
        _equip(bot, entrant.squad[0].genes);
        bot.fleeBelow = entrant.tactics / GauntletTables.TACTICS_LINES;
        bot.defendBelow = entrant.tactics % GauntletTables.TACTICS_LINES;
        bot.coefficient = coefficient;
        bot.health = bot.fullHealth;
    }

    /// @dev Sets the six stats that follow from a bot's generation and modules.
    function _equip(Runner memory bot, Genes genes) private pure {
        bot.fullHealth = uint256(_stat(genes, GauntletTables.healthBase, GauntletTables.healthBonus));
        bot.damage = uint256(_stat(genes, GauntletTables.damageBase, GauntletTables.damageBonus));
        bot.criticalChance = uint256(
            _stat(genes, GauntletTables.criticalChanceBase, GauntletTables.criticalChanceBonus)
        );
        bot.agility = uint256(_stat(genes, GauntletTables.agilityBase, GauntletTables.agilityBonus));
        bot.armorProtection = uint256(
            _stat(genes, GauntletTables.armorProtectionBase, GauntletTables.armorProtectionBonus)
        );
        bot.defend = _stat(genes, GauntletTables.defendBase, GauntletTables.defendBonus);
    }

    function _run(Runner memory bot, Enemy[] memory line, Rolls memory rolls) private pure returns (int256) {
        uint256 score = 0;
        for (uint256 stage = 0; stage < line.length && bot.health != 0; ++stage) {
            uint256 standing = GauntletEncounter.fight(bot, line[stage], rolls);
            score += line[stage].health - standing;
            if (standing == 0) score += GauntletTables.DESTROYED_POINTS;
        }
        if (bot.health != 0) score += GauntletTables.SURVIVAL_POINTS + bot.health * GauntletTables.HEALTH_POINTS;
        return int256(score);
    }

    /// @dev The tables keep every stat but defend positive, whatever the modules.
    function _stat(
        Genes genes,
        function(uint256) pure returns (uint256) base,
        function(uint256) pure returns (uint256) bonus
    ) private pure returns (int256) {
        uint256 total = base(genes.generation());
        for (uint256 slot = 0; slot < Tables.SLOTS; ++slot) {
            total += bonus(genes.module(slot));
        }
        return int256(total) - int256(Tables.SLOTS * GauntletTables.BONUS_OFFSET);
    }

    /// @dev By the average age of the four bots at the start, rounded down to whole days.
    function _dayCoefficient(BattleInputs calldata battle) private pure returns (uint256) {
        uint256 totalAge = 0;
        for (uint256 entrant = 0; entrant < battle.entrants.length; ++entrant) {
            totalAge += Math.saturatingSub(battle.startedAt, battle.entrants[entrant].squad[0].bornAt);
        }
        uint256 age = totalAge / (battle.entrants.length * 1 days);
        uint256 band = GauntletTables.DAY_BANDS - 1;
        while (GauntletTables.firstDay(band) > age) --band;
        return GauntletTables.coefficient(band);
    }
}
