// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Genes} from "./Genes.sol";

/// @notice Why an opened entry is out of its cup.
enum Fault {
    None,
    /// The league has no such tactics.
    Tactics,
    /// The Forge could not make a build, or it is of another generation than the cup's.
    Build,
    /// A bot did not exist when the cup's last entry was sealed.
    UnbornBot,
    /// A bot was not the entrant's when the entry was opened.
    NotOwner,
    /// A bot was a reward that could still be disputed.
    DisputableBot,
    /// A bot is named twice, or already fights for another entrant.
    RepeatedBot
}

/// @notice An opened entry of a cup, in one storage word.
/// @dev From the lowest bit:
///
///     squad    3 × 64  for each place, the center first: its genes (32), then its bot's id (32), 0 in open design
///     tactics  16
///     fault     8
type Lineup is uint256;

using LineupLib for Lineup global;

library LineupLib {
    uint256 internal constant MAX_SQUAD = 3;

    uint256 private constant PLACE_BITS = 64;
    uint256 private constant ID = 32;
    uint256 private constant TACTICS = 192;
    uint256 private constant FAULT = 208;

    function empty(uint16 tactics_) internal pure returns (Lineup) {
        return Lineup.wrap(uint256(tactics_) << TACTICS);
    }

    /// @dev The place must be empty.
    function withBot(Lineup lineup, uint256 place, Genes genes_, uint32 id) internal pure returns (Lineup) {
        uint256 member = Genes.unwrap(genes_) | (uint256(id) << ID);
        return Lineup.wrap(Lineup.unwrap(lineup) | (member << (place * PLACE_BITS)));
    }

    /// @notice The first fault that is found stays.
    function withFault(Lineup lineup, Fault found) internal pure returns (Lineup) {
        return lineup.isLegal() ? Lineup.wrap(Lineup.unwrap(lineup) | (uint256(found) << FAULT)) : lineup;
    }

    function genes(Lineup lineup, uint256 place) internal pure returns (Genes) {
        return Genes.wrap(uint32(Lineup.unwrap(lineup) >> (place * PLACE_BITS)));
    }

    function botId(Lineup lineup, uint256 place) internal pure returns (uint32) {
        return uint32(Lineup.unwrap(lineup) >> (place * PLACE_BITS + ID));
    }

    function hasBot(Lineup lineup, uint32 id) internal pure returns (bool) {
        return lineup.botId(0) == id || lineup.botId(1) == id || lineup.botId(2) == id;
    }

    function tactics(Lineup lineup) internal pure returns (uint16) {
        return uint16(Lineup.unwrap(lineup) >> TACTICS);
    }

    function isLegal(Lineup lineup) internal pure returns (bool) {
        return Lineup.unwrap(lineup) >> FAULT == uint256(Fault.None);
    }
}
