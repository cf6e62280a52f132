// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {Tables} from "../generated/Tables.sol";
import {Bot} from "../types/Bot.sol";

/// @notice Heat and rest. `minute` is the length in seconds of one minute of the ladder.
library Cooldown {
    uint256 private constant MINUTES_A_DAY = 1440;

    /// @notice When the bot may enter again: its last dispute window, then the ladder's step for that battle's heat.
    function readyAt(Bot bot, uint256 minute) internal pure returns (uint256) {
        // A time has 36 bits, a step 14 and a minute 32.
        unchecked {
            return bot.finalAt() + Tables.cooldownMinutes(bot.rung()) * minute;
        }
    }

    /// @notice The heat that the bot would enter with at this time.
    function heatAt(Bot bot, uint256 time, uint256 minute) internal pure returns (uint256) {
        return heatAfter(bot, Math.saturatingSub(time, readyAt(bot, minute)), minute);
    }

    /// @notice Its heat after resting for this long beyond its cooldown: one less for each full day.
    function heatAfter(Bot bot, uint256 rest, uint256 minute) internal pure returns (uint256) {
        uint256 heat = bot.rung() < Tables.MAX_HEAT ? bot.rung() : Tables.MAX_HEAT;
        // The subtraction follows its comparison, and a minute has 32 bits.
        unchecked {
            uint256 daysRested = rest / (MINUTES_A_DAY * minute);
            return daysRested < heat ? heat - daysRested : 0;
        }
    }
}
