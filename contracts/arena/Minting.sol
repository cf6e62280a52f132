// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Tables} from "../generated/Tables.sol";
import {IArenaErrors as Errors} from "../interfaces/IArenaErrors.sol";
import {IArenaEvents as Events} from "../interfaces/IArenaEvents.sol";
import {Payments} from "../Payments.sol";
import {Birth} from "../rules/Birth.sol";
import {Bot, BotLib} from "../types/Bot.sol";
import {Genes} from "../types/Genes.sol";
import {Owners} from "./Owners.sol";
import {Pricing} from "./Pricing.sol";
import {State, Terms} from "./State.sol";
import {Treasury} from "./Treasury.sol";

/// @notice New bots, and the sale of starters.
library Minting {
    uint256 private constant MAX_STARTERS = 50;

    function sellStarters(State storage state, Terms memory terms, uint256 count) internal returns (uint32 firstId) {
        require(count != 0 && count <= MAX_STARTERS, Errors.InvalidStarterCount(count, MAX_STARTERS));
        takePayment(state, count * Pricing.inForce(state).starterPrice);
        requireIds(state, count);

        firstId = state.botCount + 1;
        uint32 buyer = Owners.numberOf(state, msg.sender);
        for (uint32 id = firstId; id < firstId + count; ++id) {
            Genes genes = Birth.starter(id);
            add(state, BotLib.born(genes, block.timestamp), buyer);
            emit Events.StarterBought(id, genes, uint40(block.timestamp));
            terms.bots.announce(address(0), msg.sender, id);
        }
    }

    /// @notice For a starter or a forged bot. It is never refunded, so it is earned at once. A pause stops the sale.
    function takePayment(State storage state, uint256 price) internal {
        require(!state.paused, Errors.EnforcedPause());
        Payments.expect(price);
        Treasury.earn(state, price);
    }

    /// @notice A battle's reward, which cannot be used until the window closes.
    function rewardOf(Genes genes, uint256 settledAt, uint256 finalAt) internal pure returns (Bot) {
        return BotLib.born(genes, settledAt).withCooldown(0, finalAt);
    }

    /// @param owner The number of its owner, whose address is `account`. The caller must tell `Bots`.
    function add(State storage state, Bot bot, uint32 owner) internal returns (uint32 id, address account) {
        // `requireIds` has made room.
        unchecked {
            id = ++state.botCount;
        }
        state.bots[id] = bot.withOwner(owner);
        state.waiting.reserve(id);
        account = Owners.countIn(state, owner);
    }

    /// @dev Every battle counts as an id, whether or not it has taken one. So no settle or dispute can run out.
    function requireIds(State storage state, uint256 count) internal view {
        require(count + state.botCount + state.battleCount <= Tables.LAST_BOT_ID, Errors.IdsExhausted());
    }
}
