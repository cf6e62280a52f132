// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @notice How far each of a battle's tickets got: the champion's place in the low two bits, the runner-up's above.
type Placing is uint256;

using PlacingLib for Placing global;

library PlacingLib {
    function pack(uint256 champion_, uint256 runnerUp) internal pure returns (Placing) {
        return Placing.wrap(champion_ | (runnerUp << 2));
    }

    function champion(Placing placing) internal pure returns (uint256 place) {
        return Placing.unwrap(placing) & 3;
    }

    function boutsWon(Placing placing, uint256 place) internal pure returns (uint256) {
        if (place == placing.champion()) return 2;
        return place == Placing.unwrap(placing) >> 2 ? 1 : 0;
    }
}
