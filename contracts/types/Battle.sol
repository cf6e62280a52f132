// SPDX-License-Identifier: MIT
// solhint-disable one-contract-per-file
pragma solidity ^0.8.28;

import {Verdict} from "./Verdict.sol";

uint256 constant TICKETS_A_BATTLE = 4;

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

/// @notice A battle in one storage word. Its round follows from its start, and its `Details` hold what does not fit.
/// @dev From the lowest bit:
///
///     seats      136  the `Seat` of each ticket's center
///     league       8
///     wings        3  how many bots a squad has beside its center
///     startedAt   36
///     waited      19  how long its youngest ticket had waited then, up to six days
///     isEcho       1
///     longMargin   1  no keeper started it, so its round lies a grace period further ahead
///     ---- the outcome ----
///     status       3
///     verdict      3
///     reward      30  its `bornAt` is the time of a live battle's result
///     keeper      16  the number of who started it, and later of who gave the result; 0 for a stranger
///
/// An echo battle has one ticket, and in place of the other three seats:
///
///     tactics     16
///     poolClass    8
///     poolSize    32  how many echoes its pool held when it started
///     settledAt   36
type Battle is uint256;

/// @notice A bot as a battle stores it: its id in 30 bits, and above them its heat on entry.
type Seat is uint256;

using BattleLib for Battle global;
using SeatLib for Seat global;

library SeatLib {
    uint256 internal constant BITS = 34;
    uint256 internal constant ID_MASK = (1 << HEAT) - 1;
    uint256 private constant HEAT = 30;

    function pack(uint256 id_, uint256 heat_) internal pure returns (Seat) {
        return Seat.wrap(id_ | (heat_ << HEAT));
    }

    /// @notice The seat at this index of a word of seats, the first lowest.
    function inWord(uint256 word, uint256 index) internal pure returns (Seat) {
        // A word has seven seats at most.
        unchecked {
            return Seat.wrap((word >> (index * BITS)) & ((1 << BITS) - 1));
        }
    }

    /// @notice A word of seats that has this one at this index, and no other.
    function placedAt(Seat seat, uint256 index) internal pure returns (uint256) {
        // A word has seven seats at most.
        unchecked {
            return Seat.unwrap(seat) << (index * BITS);
        }
    }

    function id(Seat seat) internal pure returns (uint256) {
        return Seat.unwrap(seat) & ID_MASK;
    }

    function heat(Seat seat) internal pure returns (uint8) {
        return uint8(Seat.unwrap(seat) >> HEAT);
    }
}

library BattleLib {
    uint256 internal constant MAX_WAITED = (1 << 19) - 1;

    uint256 private constant TACTICS = 34;
    uint256 private constant POOL_CLASS = 50;
    uint256 private constant POOL_SIZE = 58;
    uint256 private constant SETTLED_AT = 90;
    uint256 private constant LEAGUE = 136;
    uint256 private constant WINGS = 144;
    uint256 private constant STARTED_AT = 147;
    uint256 private constant WAITED = 183;
    uint256 private constant IS_ECHO = 202;
    uint256 private constant LONG_MARGIN = 203;
    uint256 private constant STATUS = 204;
    uint256 private constant VERDICT = 207;
    uint256 private constant REWARD = 210;
    uint256 private constant KEEPER = 240;
    uint256 private constant TIME_MASK = (1 << 36) - 1;

    /// @notice An open battle that starts now, and has no ticket yet.
    function startingNow(uint16 starter, bool longMargin) internal view returns (Battle) {
        uint256 bits = ((block.timestamp & TIME_MASK) << STARTED_AT) | (longMargin ? 1 << LONG_MARGIN : 0);
        return Battle.wrap(bits).withOutcome(BattleStatus.Open, Verdict.wrap(0), 0, starter);
    }

    function inLeague(Battle battle, uint8 league_, uint256 wings_) internal pure returns (Battle) {
        return Battle.wrap(Battle.unwrap(battle) | (uint256(league_) << LEAGUE) | (wings_ << WINGS));
    }

    function withCenter(Battle battle, uint256 place, Seat seat) internal pure returns (Battle) {
        return Battle.wrap(Battle.unwrap(battle) | seat.placedAt(place));
    }

    /// @param waited_ At most `MAX_WAITED`.
    function withWait(Battle battle, uint256 waited_) internal pure returns (Battle) {
        return Battle.wrap(Battle.unwrap(battle) | (waited_ << WAITED));
    }

    function againstEchoes(Battle battle, uint16 tactics_, uint8 class, uint32 size) internal pure returns (Battle) {
        uint256 pool = (uint256(class) << POOL_CLASS) | (uint256(size) << POOL_SIZE);
        return Battle.wrap(Battle.unwrap(battle) | (1 << IS_ECHO) | (uint256(tactics_) << TACTICS) | pool);
    }

    /// @notice For an echo battle, which may have no reward to tell the time of its result.
    function settledNow(Battle battle) internal view returns (Battle) {
        return Battle.wrap(Battle.unwrap(battle) | ((block.timestamp & TIME_MASK) << SETTLED_AT));
    }

    /// @dev The verdict must be valid.
    function withOutcome(
        Battle battle,
        BattleStatus status_,
        Verdict verdict_,
        uint32 reward_,
        uint16 keeper_
    ) internal pure returns (Battle) {
        return
            Battle.wrap(
                (Battle.unwrap(battle) & ((1 << STATUS) - 1)) |
                    (uint256(status_) << STATUS) |
                    (uint256(Verdict.unwrap(verdict_)) << VERDICT) |
                    (uint256(reward_) << REWARD) |
                    (uint256(keeper_) << KEEPER)
            );
    }

    function isEcho(Battle battle) internal pure returns (bool) {
        return Battle.unwrap(battle) & (1 << IS_ECHO) != 0;
    }

    function hasLongMargin(Battle battle) internal pure returns (bool) {
        return Battle.unwrap(battle) & (1 << LONG_MARGIN) != 0;
    }

    /// @notice How many tickets paid for the battle. Only their bots get records and heat.
    function ticketCount(Battle battle) internal pure returns (uint256) {
        return battle.isEcho() ? 1 : TICKETS_A_BATTLE;
    }

    /// @param place Below `ticketCount`.
    function center(Battle battle, uint256 place) internal pure returns (Seat) {
        return SeatLib.inWord(Battle.unwrap(battle), place);
    }

    function league(Battle battle) internal pure returns (uint8) {
        return uint8(Battle.unwrap(battle) >> LEAGUE);
    }

    function wings(Battle battle) internal pure returns (uint256) {
        return (Battle.unwrap(battle) >> WINGS) & 7;
    }

    function startedAt(Battle battle) internal pure returns (uint256) {
        return (Battle.unwrap(battle) >> STARTED_AT) & TIME_MASK;
    }

    function waited(Battle battle) internal pure returns (uint256) {
        return (Battle.unwrap(battle) >> WAITED) & MAX_WAITED;
    }

    function status(Battle battle) internal pure returns (BattleStatus) {
        return BattleStatus((Battle.unwrap(battle) >> STATUS) & 7);
    }

    function verdict(Battle battle) internal pure returns (Verdict) {
        return Verdict.wrap(uint8((Battle.unwrap(battle) >> VERDICT) & 7));
    }

    function reward(Battle battle) internal pure returns (uint32) {
        return uint32((Battle.unwrap(battle) >> REWARD) & SeatLib.ID_MASK);
    }

    function keeper(Battle battle) internal pure returns (uint16) {
        return uint16(Battle.unwrap(battle) >> KEEPER);
    }

    // These four are an echo battle's.

    function tactics(Battle battle) internal pure returns (uint16) {
        return uint16(Battle.unwrap(battle) >> TACTICS);
    }

    function poolClass(Battle battle) internal pure returns (uint8) {
        return uint8(Battle.unwrap(battle) >> POOL_CLASS);
    }

    function poolSize(Battle battle) internal pure returns (uint32) {
        return uint32(Battle.unwrap(battle) >> POOL_SIZE);
    }

    function settledAt(Battle battle) internal pure returns (uint256) {
        return (Battle.unwrap(battle) >> SETTLED_AT) & TIME_MASK;
    }
}
