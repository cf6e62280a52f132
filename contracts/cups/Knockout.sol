// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {Tables} from "../generated/Tables.sol";
import {Entrant, Fighter} from "../interfaces/IReferee.sol";
import {Bracket} from "../rules/Bracket.sol";
import {Lineup} from "../types/Lineup.sol";
import {Verdict} from "../types/Verdict.sol";

/// @notice The entries that are still in a cup, as a line: each fight takes from its head, and the winner joins its end.
struct Field {
    bytes32 seed;
    uint8[] line;
    uint256 head;
    uint256 end;
    /// The duels that cut the field to a power of two. Whoever has none has a bye.
    uint256 playIns;
    uint8 fought;
}

struct Fight {
    bytes32 seed;
    /// Four for a battle, and two for a duel.
    uint256 size;
    /// A duel has A, B, A, B.
    uint8[4] entries;
}

/// @notice A cup's bracket. After the play-ins, fours fight battles, and if two are left they fight a duel.
library Knockout {
    /// @dev Every bot counts as this old, at which Gauntlet's day coefficient is 1, and as having no heat.
    uint40 private constant AGE = 20 days;

    /// @dev What keeps the two kinds of hash of one seed apart.
    uint256 private constant SHUFFLE = 0;
    uint256 private constant FIGHT = 1;

    /// @param legal A bit for each entry that fights. There are at least two.
    function shuffle(bytes32 seed, uint64 legal) internal pure returns (Field memory field) {
        uint8[] memory line = new uint8[](2 * (Math.log2(legal) + 1));
        uint256 count = 0;
        for (uint8 entry = 0; legal >> entry != 0; ++entry) {
            if ((legal >> entry) & 1 == 0) continue;
            uint256 place = uint256(keccak256(abi.encode(seed, SHUFFLE, count))) % (count + 1);
            line[count++] = line[place];
            line[place] = entry;
        }
        return Field(seed, line, 0, count, count - (1 << Math.log2(count)), 0);
    }

    function isDecided(Field memory field) internal pure returns (bool) {
        return field.end - field.head == 1;
    }

    function nextFight(Field memory field) internal pure returns (Fight memory fight) {
        fight.size = field.fought < field.playIns || field.end - field.head == 2 ? 2 : 4;
        uint256 seed = uint256(keccak256(abi.encode(field.seed, FIGHT, field.fought)));
        // The first seating makes A, B, A, B a best of three: they meet twice, and again if each won once.
        fight.seed = bytes32(fight.size == 2 ? seed - (seed % Tables.SEATINGS) : seed);
        for (uint256 place = 0; place < 4; ++place)
            fight.entries[place] = field.line[field.head + (place % fight.size)];
    }

    function advance(Field memory field, Fight memory fight, Verdict verdict) internal pure returns (uint8 winner) {
        winner = fight.entries[Bracket.placingOf(fight.seed, verdict).champion()];
        field.head += fight.size;
        field.line[field.end++] = winner;
        ++field.fought;
    }

    /// @notice One of a fight's four places, before its lot is added. A build's id is a number within the cup.
    function entrantAt(
        Fight memory fight,
        uint256 place,
        Lineup lineup,
        uint256 squadSize,
        uint40 time
    ) internal pure returns (Entrant memory entrant) {
        entrant = Entrant(new Fighter[](squadSize), lineup.tactics());
        for (uint256 member = 0; member < squadSize; ++member) {
            uint256 id = lineup.botId(member);
            if (id == 0) id = fight.entries[place] * squadSize + member + 1;
            entrant.squad[member] = Fighter(uint32(id % Tables.LOT_UNIT), lineup.genes(member), time - AGE, 0);
        }
    }
}
