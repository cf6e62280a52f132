// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IERC721} from "@openzeppelin/contracts/token/ERC721/IERC721.sol";
import {IBeacon} from "../interfaces/IBeacon.sol";

/// @notice What Cups asks of its arena. Every version of the Arena answers it.
interface IAnyArena {
    struct Parameters {
        uint96 entryFee;
        uint96 starterPrice;
        uint96 keeperShare;
        uint96 bond;
        uint96 slash;
        uint32 spreadStep;
        uint32 margin;
        uint32 disputeWindow;
        uint32 gracePeriod;
        uint32 cooldownMinute;
    }

    function bots() external view returns (IERC721);

    function beacon() external view returns (IBeacon);

    function paused() external view returns (bool);

    function parameters() external view returns (Parameters memory);

    function keeperOf(address keeper) external view returns (bool admitted, uint40 bondLockedUntil, uint128 bond);

    function botCount() external view returns (uint32);

    /// @notice Its low 148 bits are the same in every version: genes 32, bornAt 36, wins 20, losses 20, finalAt 36, rung 4.
    function botOf(uint256 id) external view returns (uint256);
}
