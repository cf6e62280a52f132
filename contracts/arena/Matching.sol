// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Skip} from "../interfaces/IArenaEvents.sol";
import {Groups} from "../rules/Groups.sol";
import {TICKETS_A_BATTLE} from "../types/Battle.sol";
import {Bot, Mode} from "../types/Bot.sol";
import {Queue} from "./Queue.sol";
import {State, Terms} from "./State.sol";

/// @notice The tickets that are named for a battle, with their bots' words, which are read once.
struct Match {
    uint32[4] tickets;
    /// Four, or one that meets echoes.
    uint256 count;
    uint256 squadSize;
    /// Ticket by ticket, center first.
    Bot[] fighters;
}

/// @notice Whether some tickets may meet, by the rules of the queue.
library Matching {
    /// @notice Why a keeper may not start these tickets now, if it may not.
    function inspect(
        State storage state,
        Terms memory terms,
        uint32[4] memory tickets
    ) internal view returns (Skip, Match memory found) {
        uint256 count = tickets[1] | tickets[2] | tickets[3] == 0 ? 1 : TICKETS_A_BATTLE;
        Bot bot = state.bots[tickets[0]];
        if (!bot.isWaiting()) return (Skip.NotQueued, found);
        uint256 size = Queue.squadSize(state, bot);

        // A squad has one to eight bots.
        unchecked {
            Bot[] memory fighters = new Bot[](count * size);
            for (uint256 place = 0; place < count; ++place) {
                if (place != 0) bot = state.bots[tickets[place]];
                if (!bot.isWaiting()) return (Skip.NotQueued, found);
                uint256 first = place * size;
                fighters[first] = bot;
                for (uint256 wing = 1; wing < size; ++wing) fighters[first + wing] = bot = state.bots[bot.next()];

                if (!bot.isLast() || bot.league() != fighters[size - 1].league()) return (Skip.MixedLeagues, found);
                for (uint256 earlier = 0; earlier < first; earlier += size) {
                    if (fighters[earlier].owner() == bot.owner()) return (Skip.SameOwner, found);
                }
            }
            (found.tickets, found.count, found.squadSize, found.fighters) = (tickets, count, size, fighters);
        }
        return (_reasonAt(terms, found, block.timestamp), found);
    }

    /// @notice Whether a keeper could have started this match one grace period ago.
    function isOverdue(State storage state, Terms memory terms, Match memory found) internal view returns (bool) {
        uint256 then = block.timestamp - terms.gracePeriod;
        for (uint256 place = 0; place < found.count; ++place) {
            if (Queue.graceFrom(state, found.tickets[place]) > then) return false;
        }
        return _reasonAt(terms, found, then) == Skip.None;
    }

    /// @dev The rules that depend on the time, which must not be before any of the entries.
    function _reasonAt(Terms memory terms, Match memory found, uint256 time) private pure returns (Skip) {
        (Bot[] memory fighters, uint256 size) = (found.fighters, found.squadSize);
        // A squad has at most eight bots, and a weight 21 bits.
        unchecked {
            if (found.count == 1) {
                Bot lone = fighters[0];
                if (lone.mode() == Mode.Now) return Skip.None;
                if (lone.mode() == Mode.Live) return Skip.LiveOnly;
                return time - lone.enteredAt() < terms.patience ? Skip.WithinPatience : Skip.None;
            }

            (int256 sharedLow, int256 sharedHigh) = (type(int256).min, type(int256).max);
            for (uint256 first = 0; first < fighters.length; first += size) {
                Bot center = fighters[first];
                if (center.mode() == Mode.Now) return Skip.EchoesOnly;
                int256 weight = center.weight();
                for (uint256 wing = 1; wing < size; ++wing) weight += fighters[first + wing].weight();
                int256 group = Groups.groupOf(weight, size);
                (int256 low, int256 high) = Groups.spreadOf(group, time - center.enteredAt(), terms.spreadStep);
                if (low > sharedLow) sharedLow = low;
                if (high < sharedHigh) sharedHigh = high;
            }
            return sharedLow > sharedHigh ? Skip.NoSharedGroup : Skip.None;
        }
    }
}
