// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

/// @notice A linked library that changes state, so that its code holds its own address.
library Tally {
    struct Count {
        uint256 value;
    }

    function add(Count storage count, uint256 amount) external {
        count.value += amount;
    }
}
