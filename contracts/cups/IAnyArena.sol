// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IERC721} from "@openzeppelin/contracts/token/ERC721/IERC721.sol";
import {Parameters} from "../interfaces/IArena.sol";
import {IBeacon} from "../interfaces/IBeacon.sol";
import {Bot} from "../types/Bot.sol";

/// @notice What Cups asks of its arena. Every version of the Arena answers it.
interface IAnyArena {
    function bots() external view returns (IERC721);

    function beacon() external view returns (IBeacon);

    function paused() external view returns (bool);

    function parameters() external view returns (Parameters memory);

    function keeperOf(address keeper) external view returns (bool admitted, uint40 bondLockedUntil, uint128 bond);

    function botCount() external view returns (uint32);

    /// @notice Only the part that `lifeAlone` keeps is the same in every version.
    function botOf(uint256 id) external view returns (Bot);
}
