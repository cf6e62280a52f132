// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Tables} from "../generated/Tables.sol";
import {Bot} from "../types/Bot.sol";

/// @notice Heat and rest. `minute` is the length in seconds of one minute of the ladder, and `window` that of the
/// dispute window.
library Cooldown {
    /// @notice When the bot may enter again: its rung's step after its last settle. A reward waits out its window.
    function readyAt(Bot bot, uint256 minute, uint256 window) internal pure returns (uint256) {
        if (bot.rung() == 0) return bot.finalAt();
        // A time has 36 bits, a step 14 and a minute 32. The subtraction follows its comparison.
        unchecked {
            uint256 end = bot.finalAt() + Tables.cooldownMinutes(bot.rung()) * minute;
            return end > window ? end - window : 0;
        }
    }

    /// @notice Its heat after resting for this long beyond its cooldown: one less for each full three hours.
    function heatAfter(Bot bot, uint256 rest, uint256 minute) internal pure returns (uint256) {
        uint256 heat = bot.rung() < Tables.MAX_HEAT ? bot.rung() : Tables.MAX_HEAT;
        // The subtraction follows its comparison, and a minute has 32 bits.
        unchecked {
            uint256 cooled = rest / (Tables.COOLING_MINUTES * minute);
            return cooled < heat ? heat - cooled : 0;
        }
    }
}
