// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IArenaErrors as Errors} from "../interfaces/IArenaErrors.sol";
import {IArenaEvents as Events, Skip} from "../interfaces/IArenaEvents.sol";
import {Groups} from "../rules/Groups.sol";
import {Battle, BattleLib} from "../types/Battle.sol";
import {Bot, Mode} from "../types/Bot.sol";
import {Foursome, FoursomeLib} from "../types/Foursome.sol";
import {Battles} from "./Battles.sol";
import {Keepers} from "./Keepers.sol";
import {Queue} from "./Queue.sol";
import {Roster} from "./Roster.sol";
import {State, Terms, TICKETS_A_BATTLE} from "./State.sol";

/// @notice From four tickets of the live queue to an open battle.
library LiveStart {
    function start(State storage state, Terms memory terms, uint32[4][] calldata foursomes) internal {
        require(!state.paused, Errors.EnforcedPause());
        uint32 starter = Keepers.callerNumber(state);
        uint256 leastWait = Keepers.callerIsKeeper(state, terms) ? 0 : terms.gracePeriod;

        for (uint256 i = 0; i < foursomes.length; ++i) {
            Foursome tickets = FoursomeLib.pack(foursomes[i]);
            (Skip reason, Bot[] memory fighters) = _inspect(state, terms, tickets, leastWait);
            if (reason == Skip.None) {
                Battle battle = BattleLib.live(tickets, fighters[0].league(), starter);
                (uint32 battleId, uint64 round) = (Battles.open(state, battle), Battles.roundOf(terms, battle));
                emit Events.BattleStarted(battleId, round, uint40(block.timestamp), foursomes[i], fighters);
            } else {
                emit Events.FoursomeSkipped(foursomes[i], reason);
            }
        }
        Roster.requireIds(state, 0);
    }

    /// @dev Checks a foursome against the rules of the queue, and gathers its bots' words.
    function _inspect(
        State storage state,
        Terms memory terms,
        Foursome tickets,
        uint256 leastWait
    ) private view returns (Skip, Bot[] memory fighters) {
        if (!state.waiting.contains(tickets.ticket(0))) return (Skip.NotQueued, fighters);
        uint8 league = state.bots[tickets.ticket(0)].league();
        uint256 squadSize = Queue.squadSize(state, tickets.ticket(0));
        (int256 sharedLow, int256 sharedHigh) = (type(int256).min, type(int256).max);

        // A squad has at most eight bots, and no ticket was entered in the future.
        unchecked {
            fighters = new Bot[](TICKETS_A_BATTLE * squadSize);
            for (uint256 place = 0; place < TICKETS_A_BATTLE; ++place) {
                uint32 ticket = tickets.ticket(place);
                if (place != 0 && !state.waiting.contains(ticket)) return (Skip.NotQueued, fighters);
                Bot center = state.bots[ticket];
                if (center.mode() == Mode.Now) return (Skip.NotQueued, fighters);
                if (center.league() != league) return (Skip.MixedLeagues, fighters);
                uint256 waited = block.timestamp - center.enteredAt();
                if (waited < leastWait) return (Skip.WithinGracePeriod, fighters);

                int256 group = Groups.groupOf(_gather(state, center, fighters, place * squadSize), squadSize);
                (int256 low, int256 high) = Groups.spreadOf(group, waited, terms.spreadStep);
                if (low > sharedLow) sharedLow = low;
                if (high < sharedHigh) sharedHigh = high;

                for (uint256 earlier = 0; earlier < place; ++earlier) {
                    if (
                        fighters[earlier * squadSize].ownerTag() == center.ownerTag() &&
                        terms.bots.ownerOf(tickets.ticket(earlier)) == terms.bots.ownerOf(ticket)
                    ) return (Skip.SameOwner, fighters);
                }
            }
        }
        return (sharedLow > sharedHigh ? Skip.NoSharedGroup : Skip.None, fighters);
    }

    /// @dev Copies a squad's words into `fighters`, from `first` on.
    function _gather(
        State storage state,
        Bot bot,
        Bot[] memory fighters,
        uint256 first
    ) private view returns (int256 totalWeight) {
        // A squad has at most eight bots, and a weight 21 bits.
        unchecked {
            for (uint256 index = first; ; ++index) {
                fighters[index] = bot;
                totalWeight += bot.weight();
                if (bot.link() == 0) return totalWeight;
                bot = state.bots[bot.link()];
            }
        }
    }
}
