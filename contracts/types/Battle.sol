// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Verdict} from "./Verdict.sol";

enum BattleStatus {
    None,
    Open,
    /// A keeper sent the result. It can be disputed until the window closes.
    Settled,
    /// A dispute replaced the keeper's result with the Referee's.
    Overturned,
    /// The Referee gave the result, with no keeper.
    Resolved,
    Voided
}

/// @notice A battle, in one storage word. Its round follows from `startedAt`, and it was settled when its reward was
/// born.
struct Battle {
    Foursome tickets;
    uint8 league;
    uint40 startedAt;
    BattleStatus status;
    Verdict verdict;
    uint32 reward;
    /// The number of whoever started it while it is open, and of whoever settled it afterwards.
    uint32 worker;
}

/// @notice Four ticket ids of 32 bits, the first lowest.
type Foursome is uint128;

using FoursomeLib for Foursome global;

library FoursomeLib {
    function pack(uint32[4] calldata tickets) internal pure returns (Foursome) {
        return
            Foursome.wrap(
                tickets[0] | (uint128(tickets[1]) << 32) | (uint128(tickets[2]) << 64) | (uint128(tickets[3]) << 96)
            );
    }

    function ticket(Foursome foursome, uint256 place) internal pure returns (uint32) {
        return uint32(Foursome.unwrap(foursome) >> (place << 5));
    }
}
