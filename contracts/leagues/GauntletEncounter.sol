// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {GauntletTables} from "../generated/GauntletTables.sol";
import {Rolls} from "./Rolls.sol";

/// @notice A bot on its way along the line. Chances, agility, protection and the coefficient are in thousandths.
struct Runner {
    uint256 fullHealth;
    uint256 damage;
    uint256 criticalChance;
    uint256 agility;
    uint256 armorProtection;
    int256 defend;
    uint256 fleeBelow;
    uint256 defendBelow;
    uint256 coefficient;
    uint256 health;
}

/// @notice A wild machine. The chance and agility are in thousandths.
struct Enemy {
    uint256 health;
    uint256 minDamage;
    uint256 maxDamage;
    uint256 criticalChance;
    uint256 agility;
}

/// @notice One bot against one enemy.
/// @dev Every stat comes from the tables and is below 10,000, and agility is above its minimum, so nothing in an
/// `unchecked` block here can overflow. Checks would double the gas of a replay.
library GauntletEncounter {
    uint256 private constant THOUSAND = GauntletTables.THOUSAND;
    /// @dev A point of damage, after two factors in thousandths and one in percent.
    int256 private constant POINT = 100_000_000;

    /// @notice Fights until one falls, or the bot flees or withdraws. Changes the bot's health, and returns the enemy's.
    function fight(Runner memory bot, Enemy memory enemy, Rolls memory rolls) internal pure returns (uint256 standing) {
        standing = enemy.health;
        if (_isUnder(bot, bot.fleeBelow) && _escapes(bot, enemy, rolls)) return standing;
        bool defending = false;
        for (uint256 turn = 0; turn < GauntletTables.MAX_TURNS; ++turn) {
            defending = !defending && _isUnder(bot, bot.defendBelow);
            uint256 brace = 0;
            bool staggered = false;
            if (defending) {
                brace = _defend(bot, rolls);
            } else if (!_dodges(enemy.agility, bot.agility, rolls)) {
                staggered = _comesUp(bot.criticalChance, rolls);
                standing = _less(standing, staggered ? bot.damage << 1 : rolls.between(1, bot.damage));
                if (standing == 0) break;
            }
            if (_dodges(bot.agility, enemy.agility, rolls)) continue;
            bool critical = !staggered && _comesUp(enemy.criticalChance, rolls);
            bot.health = _less(bot.health, critical ? enemy.maxDamage << 1 : _ordinaryDamage(bot, enemy, brace, rolls));
            if (bot.health == 0) break;
        }
    }

    /// @return brace In thousandths of a point of health.
    function _defend(Runner memory bot, Rolls memory rolls) private pure returns (uint256 brace) {
        if (bot.defend <= 0) return 0;
        unchecked {
            brace = rolls.between(uint256(bot.defend) >> 1, uint256(bot.defend)) * bot.agility;
            uint256 health = bot.health + (brace + THOUSAND / 2) / THOUSAND;
            bot.health = health < bot.fullHealth ? health : bot.fullHealth;
        }
    }

    function _ordinaryDamage(
        Runner memory bot,
        Enemy memory enemy,
        uint256 brace,
        Rolls memory rolls
    ) private pure returns (uint256) {
        unchecked {
            uint256 force = rolls.between(enemy.minDamage, enemy.maxDamage) * bot.coefficient;
            int256 guard = bot.defend * int256(THOUSAND) + int256(brace);
            int256 damage = int256(force * THOUSAND * 100) - guard * int256(bot.armorProtection * _real(50, 90, rolls));
            return damage <= 0 ? 0 : uint256((damage + POINT / 2) / POINT);
        }
    }

    function _escapes(Runner memory bot, Enemy memory enemy, Rolls memory rolls) private pure returns (bool) {
        return bot.agility * THOUSAND > enemy.agility * _real(1100, 1250, rolls);
    }

    function _dodges(uint256 agility, uint256 strikerAgility, Rolls memory rolls) private pure returns (bool) {
        unchecked {
            uint256 reflex = _real(GauntletTables.MIN_AGILITY, agility, rolls);
            return reflex * 1150 > strikerAgility * THOUSAND && _comesUp(GauntletTables.DODGE_CHANCE, rolls);
        }
    }

    /// @dev A uniform real number rounded to a step of 10, so that its ends come half as often as the values between.
    function _real(uint256 low, uint256 high, Rolls memory rolls) private pure returns (uint256) {
        unchecked {
            return low + 10 * (rolls.between(1, (high - low) / 5) >> 1);
        }
    }

    function _comesUp(uint256 chance, Rolls memory rolls) private pure returns (bool) {
        return rolls.between(0, 999) < chance;
    }

    function _isUnder(Runner memory bot, uint256 percent) private pure returns (bool) {
        unchecked {
            return bot.health * 100 < percent * bot.fullHealth;
        }
    }

    function _less(uint256 health, uint256 damage) private pure returns (uint256) {
        unchecked {
            return damage < health ? health - damage : 0;
        }
    }
}
