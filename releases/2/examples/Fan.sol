// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IArena} from "botarena/contracts/interfaces/IArena.sol";

/// @notice Another project's contract, which reads an arena through the package's interfaces.
contract Fan {
    function winsOf(IArena arena, uint256 bot) external view returns (uint256) {
        return arena.botOf(bot).wins();
    }
}
