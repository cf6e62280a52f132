// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Hashes} from "@openzeppelin/contracts/utils/cryptography/Hashes.sol";
import {Rounds} from "../beacon/Rounds.sol";
import {IArenaErrors as Errors} from "../interfaces/IArenaErrors.sol";
import {Battle} from "../types/Battle.sol";
import {Bot} from "../types/Bot.sol";
import {State, Terms} from "./State.sol";

/// @notice What battles of every kind share: their ids and lists, their round, seed and fingerprint.
library Battles {
    /// @notice Takes the battle's tickets out of the waiting set. That binds them, so no bot's word is written.
    function open(State storage state, Battle battle) internal returns (uint32 battleId) {
        (uint32 count, uint32 setAside, uint32 live) = (
            state.battleCount,
            state.idsSetAside,
            state.openLiveBattleCount
        );
        require(count != type(uint32).max, Errors.IdsExhausted());
        // The line above guards the first, and the others never exceed it.
        unchecked {
            (battleId, setAside, live) = (count + 1, setAside + 1, battle.isEcho() ? live : live + 1);
        }
        (state.battleCount, state.idsSetAside, state.openLiveBattleCount) = (battleId, setAside, live);
        uint256 tickets = battle.ticketCount();
        for (uint256 place = 0; place < tickets; ++place) state.waiting.remove(battle.ticket(place));
        state.openBattles.reserve(battleId);
        state.openBattles.add(battleId);
        state.battles[battleId] = battle;
    }

    /// @param ended The battle with its outcome.
    function close(State storage state, uint32 battleId, Battle ended) internal {
        // This battle is one of those counted.
        unchecked {
            if (!ended.isEcho()) --state.openLiveBattleCount;
        }
        state.openBattles.remove(battleId);
        state.battles[battleId] = ended;
    }

    function listAsSettled(State storage state, uint32 battleId) internal {
        // An id has 32 bits.
        unchecked {
            uint256 expected = uint256(state.lastSettled) + 1;
            state.lastSettled = battleId;
            if (battleId != expected) state.settledBefore[battleId] = expected;
        }
    }

    function settledBefore(State storage state, uint32 battleId) internal view returns (uint32) {
        if (battleId == 0) return state.lastSettled;
        uint256 stored = state.settledBefore[battleId];
        return uint32((stored == 0 ? battleId : stored) - 1);
    }

    function settledAt(State storage state, Battle battle) internal view returns (uint256) {
        return battle.isEcho() ? battle.echo().settledAt() : state.bots[battle.reward()].bornAt();
    }

    /// @dev Keepers hold back when the chain's clock lags, and a stranger need not. So a stranger's echo battle is
    /// bound to the round that comes out when it may first be resolved. With no keeper, that adds no wait.
    function roundOf(Terms memory terms, Battle battle) internal pure returns (uint64) {
        // All three have at most 36 bits.
        unchecked {
            uint256 due = battle.startedAt() + terms.margin + (battle.hasLongMargin() ? terms.gracePeriod : 0);
            return Rounds.firstFrom(due, terms.genesisTime, terms.period);
        }
    }

    function seedOf(uint32 battleId, bytes32 randomness) internal view returns (bytes32) {
        return Rounds.seedOf(randomness, address(this), battleId);
    }

    /// @notice A hash of the battle's word and of its tickets' words. An echo battle's word has a digest of its pool.
    function fingerprint(State storage state, Battle battle) internal view returns (bytes8) {
        bytes32 digest = bytes32(Battle.unwrap(battle));
        uint256 tickets = battle.ticketCount();
        for (uint256 place = 0; place < tickets; ++place) {
            for (uint256 id = battle.ticket(place); id != 0;) {
                Bot bot = state.bots[id];
                digest = Hashes.efficientKeccak256(digest, bytes32(Bot.unwrap(bot)));
                id = bot.link();
            }
        }
        return bytes8(digest);
    }
}
