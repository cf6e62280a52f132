// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";

/// @notice drand's timetable: round 1 is published at the genesis time, and another after each period.
library Rounds {
    /// @notice The first round that is published at or after this time.
    function firstFrom(uint256 time, uint256 genesisTime, uint256 period) internal pure returns (uint64) {
        return time <= genesisTime ? 1 : SafeCast.toUint64((time - genesisTime - 1) / period + 2);
    }

    /// @notice A round gives each battle of each arena a seed of its own.
    function seedOf(bytes32 randomness, address arena, uint32 battleId) internal view returns (bytes32) {
        return keccak256(abi.encode(randomness, block.chainid, arena, battleId));
    }
}
