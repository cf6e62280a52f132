// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Recourse} from "./arena/Recourse.sol";
import {Terms} from "./arena/Terms.sol";
import {Parameters} from "./interfaces/IArena.sol";
import {IArtwork} from "./interfaces/IArtwork.sol";
import {IBeacon} from "./interfaces/IBeacon.sol";

/// @notice Botarena. `IArena` documents it, and each file of `arena/` is one of its jobs. They read in this order:
/// Totals, Terms, Treasury, Keepers, Leagues, Roster, Queue, Starting, Settling, Recourse.
contract Arena is Recourse {
    constructor(
        Parameters memory terms,
        IBeacon beacon_,
        IArtwork artwork,
        address admin
    ) Terms(terms, beacon_, artwork, admin) {}
}
