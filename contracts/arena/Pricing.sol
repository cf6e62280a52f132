// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Prices} from "../interfaces/IArena.sol";
import {IArenaErrors as Errors} from "../interfaces/IArenaErrors.sol";
import {TICKETS_A_BATTLE} from "../types/Battle.sol";
import {Bot} from "../types/Bot.sol";
import {PriceList, State} from "./State.sol";

/// @notice What things cost, now and at any time before.
library Pricing {
    /// @notice Sets the prices from a time on. They take the place of any that are still waiting out their notice.
    function set(State storage state, Prices memory prices, uint256 from, uint256 slash) internal {
        // Four wallets can buy a certain reward for four fees, and one of them may be the keeper.
        uint256 fees = TICKETS_A_BATTLE * prices.entryFee;
        require(fees > uint256(prices.keeperShare) + prices.starterPrice, Errors.InvalidParameter("entryFee"));
        // The fees exceed the share and a starter's price, so this bounds those two as well.
        require(prices.entryFee <= type(uint72).max, Errors.InvalidParameter("entryFee"));
        // Half of a slash is burnt. So a lie that is caught costs more than its pay, even if the liar disputes it.
        require(2 * uint256(prices.keeperShare) < slash, Errors.InvalidParameter("keeperShare"));
        require(prices.forgePrice <= type(uint88).max, Errors.InvalidParameter("forgePrice"));

        if (from != 0 && state.newestPrices.from <= block.timestamp) state.olderPrices.push(state.newestPrices);
        state.newestPrices = PriceList({
            from: uint40(from),
            entryFee: uint72(prices.entryFee),
            keeperShare: uint88(prices.keeperShare),
            starterPrice: uint88(prices.starterPrice),
            forgePrice: uint88(prices.forgePrice)
        });
    }

    function inForce(State storage state) internal view returns (PriceList storage) {
        return _inForceAt(state, block.timestamp);
    }

    /// @notice The prices at which this center's ticket entered.
    function paidBy(State storage state, Bot center) internal view returns (PriceList storage) {
        return _inForceAt(state, center.enteredAt());
    }

    function unpack(PriceList storage list) internal view returns (Prices memory) {
        return Prices(list.entryFee, list.starterPrice, list.forgePrice, list.keeperShare);
    }

    /// @dev The first list is in force from time 0.
    function _inForceAt(State storage state, uint256 time) private view returns (PriceList storage) {
        if (state.newestPrices.from <= time) return state.newestPrices;
        uint256 low = 0;
        // An array's indexes are small, and `low` stays below `high`.
        unchecked {
            for (uint256 high = state.olderPrices.length; high - low > 1;) {
                uint256 middle = (low + high) / 2;
                if (state.olderPrices[middle].from <= time) low = middle;
                else high = middle;
            }
        }
        return state.olderPrices[low];
    }
}
