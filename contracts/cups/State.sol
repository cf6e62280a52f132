// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IERC721} from "@openzeppelin/contracts/token/ERC721/IERC721.sol";
import {IArena} from "../interfaces/IArena.sol";
import {IBeacon} from "../interfaces/IBeacon.sol";
import {CupLeague, CupStatus, ICups} from "../interfaces/ICups.sol";
import {Cup} from "./Cup.sol";

/// @notice All that Cups stores.
struct State {
    uint32 cupCount;
    /// Counts whatever is news to a keeper.
    uint64 changes;
    mapping(address account => uint256) credits;
    CupLeague[] leagues;
    mapping(uint32 cupId => Cup) cups;
    /// In no order. Each cup in it knows its own place.
    uint32[] running;
}

/// @notice What is fixed at deployment. It lives in the code of Cups, which hands the jobs a copy.
struct Setup {
    /// It may be of any version, so Cups asks it only what version 1 answers too.
    IArena arena;
    IERC721 bots;
    IBeacon beacon;
    uint256 runningFee;
    bool allowsStakes;
    // Copied from the Beacon and the arena.
    uint256 genesisTime;
    uint256 period;
    uint256 bond;
    uint256 margin;
    uint256 gracePeriod;
    uint256 disputeWindow;
}

/// @notice Reverts unless the cup has this status.
function cupIn(State storage state, CupStatus status, uint32 cupId) view returns (Cup storage cup) {
    cup = state.cups[cupId];
    require(cup.progress.status == status, ICups.WrongCupStatus(cupId, cup.progress.status));
}
