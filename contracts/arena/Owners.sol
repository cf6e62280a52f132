// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IERC721Errors} from "@openzeppelin/contracts/interfaces/draft-IERC6093.sol";
import {IArenaErrors as Errors} from "../interfaces/IArenaErrors.sol";
import {Bot} from "../types/Bot.sol";
import {Owner, State} from "./State.sol";

/// @notice Who owns each bot. The owner is a number in the bot's own word, so a new bot fills one word and not two, and
/// an entry calls no other contract. `Bots` shows this as an ERC-721, and must be told of every change.
library Owners {
    /// @notice An account gets its number with its first bot. Zero is nobody's.
    function numberOf(State storage state, address account) internal returns (uint32 number) {
        number = state.ownerNumbers[account];
        if (number == 0) {
            number = ++state.ownerCount;
            state.ownerNumbers[account] = number;
            state.owners[number].account = account;
        }
    }

    /// @notice Gives a bot that has an owner to another, or with zero to nobody.
    function move(State storage state, uint256 id, uint32 number) internal returns (address from, address to) {
        Owner storage former = state.owners[state.bots[id].owner()];
        --former.botCount;
        state.bots[id] = state.bots[id].withOwner(number);
        return (former.account, number == 0 ? address(0) : countIn(state, number));
    }

    /// @notice Adds one to the bots that this owner has.
    function countIn(State storage state, uint32 number) internal returns (address account) {
        Owner storage owner = state.owners[number];
        // Nobody has more bots than there are.
        unchecked {
            ++owner.botCount;
        }
        return owner.account;
    }

    /// @notice Zero for a bot that is gone or was never born.
    function holderOf(State storage state, Bot bot) internal view returns (address) {
        return state.owners[bot.owner()].account;
    }

    /// @notice The word of a bot that the caller must own.
    function callersBot(State storage state, uint32 id) internal view returns (Bot bot) {
        bot = state.bots[id];
        address holder = holderOf(state, bot);
        if (holder != msg.sender) {
            require(holder != address(0), IERC721Errors.ERC721NonexistentToken(id));
            revert Errors.NotBotOwner(id, holder);
        }
    }
}
