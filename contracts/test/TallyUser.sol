// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Tally} from "./Tally.sol";

/// @notice Code that links one library in two places.
contract TallyUser {
    Tally.Count private _count;

    function addOne() external {
        Tally.add(_count, 1);
    }

    function add(uint256 amount) external returns (uint256) {
        Tally.add(_count, amount);
        return _count.value;
    }
}
