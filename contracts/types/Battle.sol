// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Echo} from "./Echo.sol";
import {Foursome} from "./Foursome.sol";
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

/// @notice A battle, unpacked.
struct BattleRecord {
    /// An echo battle has one ticket, and zeros in the other places.
    Foursome tickets;
    uint8 league;
    uint40 startedAt;
    BattleStatus status;
    Verdict verdict;
    /// Zero if it has none.
    uint32 reward;
    /// The number of whoever started it while it is open, and of whoever settled it afterwards.
    uint32 worker;
}

/// @notice A battle of either kind, in one storage word. Its round follows from its start.
/// @dev From the lowest bit:
///
///     entrants   140  a `Foursome`, or an `Echo`
///     league       8
///     startedAt   36
///     isEcho       1
///     longMargin   1  an echo battle that no keeper started, whose round therefore lies further ahead
///     ---- the outcome ----
///     status       3
///     verdict      3
///     reward      32  its `bornAt` is the time of a live battle's result
///     worker      32
type Battle is uint256;

using BattleLib for Battle global;

library BattleLib {
    uint256 private constant LEAGUE = 140;
    uint256 private constant STARTED_AT = 148;
    uint256 private constant IS_ECHO = 184;
    uint256 private constant LONG_MARGIN = 185;
    uint256 private constant STATUS = 186;
    uint256 private constant VERDICT = 189;
    uint256 private constant REWARD = 192;
    uint256 private constant WORKER = 224;
    uint256 private constant ENTRANTS_MASK = (1 << LEAGUE) - 1;
    uint256 private constant TIME_MASK = (1 << 36) - 1;

    /// @notice A live battle that starts now.
    function live(Foursome tickets, uint8 league_, uint32 starter) internal view returns (Battle) {
        return _opened(Foursome.unwrap(tickets), league_, starter);
    }

    /// @notice An echo battle that starts now.
    function againstEchoes(Echo echo_, uint8 league_, uint32 starter, bool longMargin) internal view returns (Battle) {
        return _opened(Echo.unwrap(echo_) | (1 << IS_ECHO) | (longMargin ? 1 << LONG_MARGIN : 0), league_, starter);
    }

    /// @dev The verdict must be valid.
    function withOutcome(
        Battle battle,
        BattleStatus status_,
        Verdict verdict_,
        uint32 reward_,
        uint32 worker_
    ) internal pure returns (Battle) {
        return
            Battle.wrap(
                (Battle.unwrap(battle) & ((1 << STATUS) - 1)) |
                    (uint256(status_) << STATUS) |
                    (uint256(Verdict.unwrap(verdict_)) << VERDICT) |
                    (uint256(reward_) << REWARD) |
                    (uint256(worker_) << WORKER)
            );
    }

    function withEcho(Battle battle, Echo echo_) internal pure returns (Battle) {
        return Battle.wrap((Battle.unwrap(battle) & ~ENTRANTS_MASK) | Echo.unwrap(echo_));
    }

    function unpack(Battle battle) internal pure returns (BattleRecord memory) {
        return
            BattleRecord(
                Foursome.wrap(battle.isEcho() ? battle.ticket(0) : uint128(Battle.unwrap(battle))),
                battle.league(),
                battle.startedAt(),
                battle.status(),
                battle.verdict(),
                battle.reward(),
                battle.worker()
            );
    }

    function isEcho(Battle battle) internal pure returns (bool) {
        return (Battle.unwrap(battle) >> IS_ECHO) & 1 != 0;
    }

    function hasLongMargin(Battle battle) internal pure returns (bool) {
        return (Battle.unwrap(battle) >> LONG_MARGIN) & 1 != 0;
    }

    function echo(Battle battle) internal pure returns (Echo) {
        return Echo.wrap(Battle.unwrap(battle) & ENTRANTS_MASK);
    }

    /// @notice How many tickets paid for the battle. Only their bots get records and heat.
    function ticketCount(Battle battle) internal pure returns (uint256) {
        return battle.isEcho() ? 1 : 4;
    }

    /// @param place Below `ticketCount`.
    function ticket(Battle battle, uint256 place) internal pure returns (uint32) {
        return Foursome.wrap(uint128(Battle.unwrap(battle))).ticket(place);
    }

    function league(Battle battle) internal pure returns (uint8) {
        return uint8(Battle.unwrap(battle) >> LEAGUE);
    }

    function startedAt(Battle battle) internal pure returns (uint40) {
        return uint40((Battle.unwrap(battle) >> STARTED_AT) & TIME_MASK);
    }

    function status(Battle battle) internal pure returns (BattleStatus) {
        return BattleStatus((Battle.unwrap(battle) >> STATUS) & 7);
    }

    function verdict(Battle battle) internal pure returns (Verdict) {
        return Verdict.wrap(uint8((Battle.unwrap(battle) >> VERDICT) & 7));
    }

    function reward(Battle battle) internal pure returns (uint32) {
        return uint32(Battle.unwrap(battle) >> REWARD);
    }

    function worker(Battle battle) internal pure returns (uint32) {
        return uint32(Battle.unwrap(battle) >> WORKER);
    }

    function _opened(uint256 bits, uint8 league_, uint32 starter) private view returns (Battle) {
        bits |= (uint256(league_) << LEAGUE) | ((block.timestamp & TIME_MASK) << STARTED_AT);
        return Battle.wrap(bits).withOutcome(BattleStatus.Open, Verdict.wrap(0), 0, starter);
    }
}
