// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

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

/// @notice A battle, unpacked. Its round follows from `startedAt`, and it was settled when its reward was born.
struct BattleRecord {
    Foursome tickets;
    uint8 league;
    uint40 startedAt;
    BattleStatus status;
    Verdict verdict;
    uint32 reward;
    /// The number of whoever started it while it is open, and of whoever settled it afterwards.
    uint32 worker;
}

/// @notice A `BattleRecord` in one word, its first field lowest. A struct in storage is written field by field.
type Battle is uint256;

using BattleLib for Battle global;

library BattleLib {
    uint256 private constant LEAGUE = 128;
    uint256 private constant STARTED_AT = 136;
    uint256 private constant STATUS = 176;
    uint256 private constant VERDICT = 184;
    uint256 private constant REWARD = 192;
    uint256 private constant WORKER = 224;

    /// @notice A battle that starts now.
    function open(Foursome tickets_, uint8 league_, uint32 starter) internal view returns (Battle) {
        uint256 start =
            Foursome.unwrap(tickets_) | (uint256(league_) << LEAGUE) | (uint256(uint40(block.timestamp)) << STARTED_AT);
        return Battle.wrap(start).withOutcome(BattleStatus.Open, Verdict.wrap(0), 0, starter);
    }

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

    function unpack(Battle battle) internal pure returns (BattleRecord memory) {
        return
            BattleRecord(
                battle.tickets(),
                battle.league(),
                battle.startedAt(),
                battle.status(),
                battle.verdict(),
                battle.reward(),
                battle.worker()
            );
    }

    function tickets(Battle battle) internal pure returns (Foursome) {
        return Foursome.wrap(uint128(Battle.unwrap(battle)));
    }

    function ticket(Battle battle, uint256 place) internal pure returns (uint32) {
        return battle.tickets().ticket(place);
    }

    function league(Battle battle) internal pure returns (uint8) {
        return uint8(Battle.unwrap(battle) >> LEAGUE);
    }

    function startedAt(Battle battle) internal pure returns (uint40) {
        return uint40(Battle.unwrap(battle) >> STARTED_AT);
    }

    function status(Battle battle) internal pure returns (BattleStatus) {
        return BattleStatus(uint8(Battle.unwrap(battle) >> STATUS));
    }

    function verdict(Battle battle) internal pure returns (Verdict) {
        return Verdict.wrap(uint8(Battle.unwrap(battle) >> VERDICT));
    }

    function reward(Battle battle) internal pure returns (uint32) {
        return uint32(Battle.unwrap(battle) >> REWARD);
    }

    function worker(Battle battle) internal pure returns (uint32) {
        return uint32(Battle.unwrap(battle) >> WORKER);
    }
}
