// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Battle, BattleLib, Seat, SeatLib} from "./Battle.sol";
import {Bot} from "./Bot.sol";

/// @notice The inputs of a battle that do not fit in its word. Genes and births stay in the bots' own words, where they
/// never change. What is zero is not written, so a Classic battle has no details, and pays for none.
struct Details {
    /// Those of a live battle's four tickets, 16 bits each, the first lowest.
    uint64 tactics;
    /// The part of the youngest ticket's wait that is beyond `BattleLib.MAX_WAITED`.
    uint40 longWait;
    /// The seats of the wings, ticket by ticket, seven to a word.
    uint256[4] wings;
}

using DetailsLib for Details global;

library DetailsLib {
    uint256 private constant SEATS_A_WORD = 7;

    /// @param fighters The words of the battle's bots, ticket by ticket. Each links to the next of its squad.
    function storeWings(Details storage details, Bot[] memory fighters) internal {
        // There are at most 32 fighters.
        unchecked {
            uint256 count = 0;
            for (uint256 index = 1; index < fighters.length; ++index) {
                uint256 id = fighters[index - 1].next();
                if (id == 0) continue;
                Seat seat = SeatLib.pack(id, fighters[index].heat());
                details.wings[count / SEATS_A_WORD] |= seat.placedAt(count % SEATS_A_WORD);
                ++count;
            }
        }
    }

    /// @notice The bot in this position of the squad in this place. Position 0 is the center.
    function seatOf(
        Details storage details,
        Battle battle,
        uint256 place,
        uint256 position
    ) internal view returns (Seat) {
        if (position == 0) return battle.center(place);
        // There are at most 28 wings.
        unchecked {
            uint256 wing = place * battle.wings() + position - 1;
            return SeatLib.inWord(details.wings[wing / SEATS_A_WORD], wing % SEATS_A_WORD);
        }
    }

    function tacticsOf(Details storage details, Battle battle, uint256 place) internal view returns (uint16) {
        return battle.isEcho() ? battle.tactics() : uint16(details.tactics >> (place << 4));
    }

    /// @notice When the youngest of the battle's tickets entered.
    function enteredAt(Details storage details, Battle battle) internal view returns (uint256) {
        return battle.startedAt() - battle.waited() - (battle.waited() == BattleLib.MAX_WAITED ? details.longWait : 0);
    }
}
