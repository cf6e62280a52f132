// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @notice Four ticket ids of 32 bits, the first lowest.
type Foursome is uint128;

using FoursomeLib for Foursome global;

library FoursomeLib {
    function pack(uint32[4] calldata tickets) internal pure returns (Foursome) {
        return
            Foursome.wrap(
                tickets[0] | (uint128(tickets[1]) << 32) | (uint128(tickets[2]) << 64) | (uint128(tickets[3]) << 96)
            );
    }

    function ticket(Foursome foursome, uint256 place) internal pure returns (uint32) {
        return uint32(Foursome.unwrap(foursome) >> (place << 5));
    }
}
