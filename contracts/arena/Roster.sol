// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IArenaErrors as Errors} from "../interfaces/IArenaErrors.sol";
import {IArenaEvents as Events} from "../interfaces/IArenaEvents.sol";
import {Birth} from "../rules/Birth.sol";
import {Bot, BotLib} from "../types/Bot.sol";
import {Pricing} from "./Pricing.sol";
import {Genes} from "../types/Genes.sol";
import {State, Terms} from "./State.sol";
import {Treasury} from "./Treasury.sol";

/// @notice New bots, and the sale of starters.
library Roster {
    uint256 private constant MAX_STARTERS = 50;

    function sellStarters(State storage state, Terms memory terms, uint256 count) internal returns (uint32 firstId) {
        require(count != 0 && count <= MAX_STARTERS, Errors.InvalidStarterCount(count, MAX_STARTERS));
        takePayment(state, count * Pricing.inForce(state).starterPrice);
        requireIds(state, count);

        firstId = state.botCount + 1;
        for (uint256 id = firstId; id < firstId + count; ++id) {
            Bot bot = BotLib.born(Birth.starter(id), block.timestamp);
            emit Events.StarterBought(add(state, bot), bot.genes(), uint40(block.timestamp));
            terms.bots.mint(msg.sender, id);
        }
    }

    /// @notice For a starter or a forged bot. It is never refunded, so it is earned at once. A pause stops the sale.
    function takePayment(State storage state, uint256 price) internal {
        require(!state.paused, Errors.EnforcedPause());
        Treasury.requirePayment(price);
        Treasury.earn(state, price);
    }

    /// @notice A battle's reward, under the id that was set aside for it. `Bots.award` then gives it an owner.
    function addReward(
        State storage state,
        Terms memory terms,
        uint32 battleId,
        Genes genes,
        uint256 settledAt
    ) internal returns (uint32 id) {
        // The battle's start counted it, and a time has 36 bits.
        unchecked {
            --state.idsSetAside;
            return add(state, BotLib.born(genes, settledAt).asRewardOf(battleId, settledAt + terms.disputeWindow));
        }
    }

    function add(State storage state, Bot bot) internal returns (uint32 id) {
        // `requireIds` has made room.
        unchecked {
            id = ++state.botCount;
        }
        state.bots[id] = bot;
        state.waiting.reserve(id);
    }

    function requireIds(State storage state, uint256 count) internal view {
        require(count + state.botCount + state.idsSetAside <= type(uint32).max, Errors.IdsExhausted());
    }
}
