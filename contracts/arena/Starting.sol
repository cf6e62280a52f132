// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IArena} from "../interfaces/IArena.sol";
import {Skip} from "../interfaces/IArenaEvents.sol";
import {Groups} from "../rules/Groups.sol";
import {Battle, BattleLib, BattleRecord} from "../types/Battle.sol";
import {Bot} from "../types/Bot.sol";
import {Foursome, FoursomeLib} from "../types/Foursome.sol";
import {IdSet} from "../types/IdSet.sol";
import {Keepers} from "./Keepers.sol";
import {Queue} from "./Queue.sol";

/// @notice From four tickets to an open battle. No bot's word is written: leaving the queue is what binds a ticket.
abstract contract Starting is Keepers, Queue {
    mapping(uint256 battleId => Battle) internal _battles;
    IdSet internal _openBattles;

    /// @inheritdoc IArena
    function start(uint32[4][] calldata foursomes) public whenNotPaused {
        uint32 starter = _callerNumber();
        uint256 leastWait = _callerIsKeeper() ? 0 : _gracePeriod;
        uint64 round = _roundOf(block.timestamp);

        for (uint256 i = 0; i < foursomes.length; ++i) {
            Foursome tickets = FoursomeLib.pack(foursomes[i]);
            (Skip reason, Bot[] memory fighters) = _inspect(tickets, leastWait);
            if (reason == Skip.None) {
                uint32 battleId = _open(tickets, fighters[0].league(), starter);
                emit BattleStarted(battleId, round, uint40(block.timestamp), foursomes[i], fighters);
            } else {
                emit FoursomeSkipped(foursomes[i], reason);
            }
        }
        _requireBotIds(0);
    }

    /// @inheritdoc IArena
    function battleOf(uint32 battleId) external view returns (BattleRecord memory) {
        return _battles[battleId].unpack();
    }

    /// @inheritdoc IArena
    function openBattles(uint256 cursor, uint256 limit) external view returns (uint32[] memory, uint256) {
        return _page(_openBattles, cursor, limit, battleCount);
    }

    function _open(Foursome tickets, uint8 league, uint32 starter) private returns (uint32 battleId) {
        require(battleCount != type(uint32).max, IdsExhausted());
        // The line above guards the first, and the second never exceeds it.
        unchecked {
            battleId = ++battleCount;
            ++openBattleCount;
        }
        for (uint256 place = 0; place < TICKETS_A_BATTLE; ++place) _queue.remove(tickets.ticket(place));
        _openBattles.reserve(battleId);
        _openBattles.add(battleId);
        _battles[battleId] = BattleLib.open(tickets, league, starter);
    }

    /// @dev Checks a foursome against the rules of the queue, and gathers its bots' words.
    function _inspect(Foursome tickets, uint256 leastWait) private view returns (Skip, Bot[] memory fighters) {
        if (!_queue.contains(tickets.ticket(0))) return (Skip.NotQueued, fighters);
        uint8 league = _bots[tickets.ticket(0)].league();
        uint256 squadSize = _squadSize(tickets.ticket(0));
        (int256 sharedLow, int256 sharedHigh) = (type(int256).min, type(int256).max);

        // A squad has at most eight bots, and no ticket was entered in the future.
        unchecked {
            fighters = new Bot[](TICKETS_A_BATTLE * squadSize);
            for (uint256 place = 0; place < TICKETS_A_BATTLE; ++place) {
                uint32 ticket = tickets.ticket(place);
                if (place != 0 && !_queue.contains(ticket)) return (Skip.NotQueued, fighters);
                Bot center = _bots[ticket];
                if (center.league() != league) return (Skip.MixedLeagues, fighters);
                uint256 waited = block.timestamp - center.enteredAt();
                if (waited < leastWait) return (Skip.WithinGracePeriod, fighters);

                int256 group = Groups.groupOf(_gather(center, fighters, place * squadSize), squadSize);
                (int256 low, int256 high) = Groups.spreadOf(group, waited, _spreadStep);
                if (low > sharedLow) sharedLow = low;
                if (high < sharedHigh) sharedHigh = high;

                for (uint256 earlier = 0; earlier < place; ++earlier) {
                    if (
                        fighters[earlier * squadSize].ownerTag() == center.ownerTag() &&
                        bots.ownerOf(tickets.ticket(earlier)) == bots.ownerOf(ticket)
                    ) return (Skip.SameOwner, fighters);
                }
            }
        }
        return (sharedLow > sharedHigh ? Skip.NoSharedGroup : Skip.None, fighters);
    }

    /// @dev Copies a squad's words into `fighters`, from `first` on.
    function _gather(Bot bot, Bot[] memory fighters, uint256 first) private view returns (int256 totalWeight) {
        // A squad has at most eight bots, and a weight 21 bits.
        unchecked {
            for (uint256 index = first; ; ++index) {
                fighters[index] = bot;
                totalWeight += bot.weight();
                if (bot.link() == 0) return totalWeight;
                bot = _bots[bot.link()];
            }
        }
    }
}
