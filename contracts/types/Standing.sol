// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @notice How far each of a battle's tickets got: the champion's place in the low two bits, the runner-up's above.
type Standing is uint256;

using StandingLib for Standing global;

library StandingLib {
    function pack(uint256 champion_, uint256 runnerUp) internal pure returns (Standing) {
        return Standing.wrap(champion_ | (runnerUp << 2));
    }

    function champion(Standing standing) internal pure returns (uint256 place) {
        return Standing.unwrap(standing) & 3;
    }

    function boutsWon(Standing standing, uint256 place) internal pure returns (uint256) {
        if (place == standing.champion()) return 2;
        return place == Standing.unwrap(standing) >> 2 ? 1 : 0;
    }
}
