// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Tables} from "../generated/Tables.sol";
import {Placing, PlacingLib} from "../types/Placing.sol";
import {Verdict} from "../types/Verdict.sol";

/// @notice Who meets whom. Seats 0 and 1 are the first semifinal, 2 and 3 the second.
library Bracket {
    /// @notice The place among the battle's tickets of the one that the seed puts in this seat.
    function entrantAt(bytes32 seed, uint256 seat) internal pure returns (uint8) {
        return uint8((Tables.seats(uint256(seed) % Tables.SEATINGS) >> (seat << 1)) & 3);
    }

    function placingOf(bytes32 seed, Verdict verdict) internal pure returns (Placing) {
        uint256 first = entrantAt(seed, verdict.winner(0));
        uint256 second = entrantAt(seed, 2 | verdict.winner(1));
        return verdict.winner(2) == 0 ? PlacingLib.pack(first, second) : PlacingLib.pack(second, first);
    }
}
