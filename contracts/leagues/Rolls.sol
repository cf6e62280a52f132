// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @notice A stream of draws: Mulberry32, keyed by a hash of the seed, the bout and the side.
struct Rolls {
    uint256 state;
}

using RollsLib for Rolls global;

library RollsLib {
    /// @dev The stream of a bout that belongs to neither side.
    uint256 internal constant FIELD = 2;

    uint256 private constant MASK = type(uint32).max;

    function open(bytes32 seed, uint256 bout, uint256 side) internal pure returns (Rolls memory) {
        return Rolls(uint256(keccak256(abi.encode(seed, bout, side))) >> 224);
    }

    /// @notice A uniform whole number, ends included.
    function between(Rolls memory rolls, uint256 low, uint256 high) internal pure returns (uint256) {
        // The generator wraps at 32 bits by design, and callers pass small ranges with low <= high.
        unchecked {
            uint256 state = (rolls.state + 0x6d2b79f5) & MASK;
            rolls.state = state;
            uint256 mixed = ((state ^ (state >> 15)) * (state | 1)) & MASK;
            mixed ^= (mixed + (mixed ^ (mixed >> 7)) * (mixed | 61)) & MASK;
            return low + (((mixed ^ (mixed >> 14)) * (high - low + 1)) >> 32);
        }
    }
}
