// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Tables} from "../generated/Tables.sol";

/// @notice Which tickets may meet.
library Groups {
    /// @notice Half the squad's average weight, rounded down, and never below the lowest group.
    function groupOf(int256 totalWeight, uint256 squadSize) internal pure returns (int256 group) {
        // A weight has 21 bits and a squad is small.
        unchecked {
            int256 divisor = int256(2 * squadSize);
            // Division rounds toward zero, which would put weight -1 in group 0.
            group = (totalWeight < 0 ? totalWeight - divisor + 1 : totalWeight) / divisor;
        }
        if (group < Tables.LOWEST_GROUP) group = Tables.LOWEST_GROUP;
    }

    /// @notice The groups that a ticket will fight in, ends included: one more each way for every full step waited.
    function spreadOf(int256 group, uint256 waited, uint256 step) internal pure returns (int256 low, int256 high) {
        // A wait has 36 bits.
        unchecked {
            int256 steps = int256(waited / step);
            (low, high) = (group - steps, group + steps);
        }
        if (low < Tables.LOWEST_GROUP) low = Tables.LOWEST_GROUP;
    }
}
