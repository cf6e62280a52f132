// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {shortened} from "../types/IdSet.sol";
import {Queue} from "./Queue.sol";
import {State} from "./State.sol";

/// @notice The paged lists. No transaction reads them, so this is linked, and takes none of the Arena's bytes.
library Pages {
    function tickets(
        State storage state,
        uint256 cursor,
        uint256 limit,
        bool liveOnly
    ) public view returns (uint32[] memory, uint256) {
        (uint32[] memory ids, uint256 next) = state.waiting.page(cursor, limit, state.botCount);
        uint256 kept = 0;
        for (uint256 i = 0; i < ids.length; ++i) {
            if (!liveOnly || Queue.isInLiveQueue(state, ids[i])) ids[kept++] = ids[i];
        }
        return (shortened(ids, kept), next);
    }

    function openBattles(
        State storage state,
        uint256 cursor,
        uint256 limit,
        bool liveOnly
    ) public view returns (uint32[] memory, uint256) {
        (uint32[] memory ids, uint256 next) = state.openBattles.page(cursor, limit, state.battleCount);
        uint256 kept = 0;
        for (uint256 i = 0; i < ids.length; ++i) {
            if (!liveOnly || !state.battles[ids[i]].isEcho()) ids[kept++] = ids[i];
        }
        return (shortened(ids, kept), next);
    }
}
