// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Pausable} from "@openzeppelin/contracts/utils/Pausable.sol";

/// @notice The running totals. Every batch needs them, so they share the first storage word with the pause flag.
abstract contract Totals is Pausable {
    /// @notice What the admin may withdraw. Fees join it only when their battle is settled.
    uint152 public earnings;
    /// @notice Bots and battles are numbered from 1, with no gaps.
    uint32 public botCount;
    uint32 public battleCount;
    uint32 public openBattleCount;
}
