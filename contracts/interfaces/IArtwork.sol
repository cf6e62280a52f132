// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Bot} from "../types/Bot.sol";

interface IArtwork {
    /// @notice A bot's ERC-721 metadata, picture included, as a data URI.
    function tokenURI(uint256 id, Bot bot) external view returns (string memory);
}
