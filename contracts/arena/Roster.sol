// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IArenaErrors as Errors} from "../interfaces/IArenaErrors.sol";
import {IArenaEvents as Events} from "../interfaces/IArenaEvents.sol";
import {Birth} from "../rules/Birth.sol";
import {Bot, BotLib} from "../types/Bot.sol";
import {State, Terms} from "./State.sol";
import {Treasury} from "./Treasury.sol";

/// @notice New bots, and the sale of starters.
library Roster {
    uint256 private constant MAX_STARTERS = 50;

    function sellStarters(State storage state, Terms memory terms, uint256 count) internal returns (uint32 firstId) {
        require(!state.paused, Errors.EnforcedPause());
        require(count != 0 && count <= MAX_STARTERS, Errors.InvalidStarterCount(count, MAX_STARTERS));
        Treasury.requirePayment(count * terms.starterPrice);
        requireIds(state, count);

        state.earnings += uint152(msg.value);
        firstId = state.botCount + 1;
        for (uint256 id = firstId; id < firstId + count; ++id) {
            Bot bot = BotLib.born(Birth.starter(id));
            emit Events.StarterBought(add(state, bot), bot.genes(), uint40(block.timestamp));
            terms.bots.mint(msg.sender, id);
        }
    }

    function add(State storage state, Bot bot) internal returns (uint32 id) {
        // `requireIds` has made room.
        unchecked {
            id = ++state.botCount;
        }
        state.bots[id] = bot;
        state.queue.reserve(id);
    }

    /// @dev Each open battle has an id set aside for its reward, so that settling never runs out.
    function requireIds(State storage state, uint256 count) internal view {
        require(count + state.botCount + state.openBattleCount <= type(uint32).max, Errors.IdsExhausted());
    }
}
