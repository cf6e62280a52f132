// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Rounds} from "../beacon/Rounds.sol";
import {BattleRecord} from "../interfaces/IArena.sol";
import {Entrant, Fighter} from "../interfaces/IReferee.sol";
import {Battle, BattleStatus, Seat} from "../types/Battle.sol";
import {Bot} from "../types/Bot.sol";
import {Details} from "../types/Details.sol";
import {State, Terms} from "./State.sol";

/// @notice What is known of a stored battle: its bots, its times, its round and seed, and its place in the lists.
library Battles {
    /// @param ended The battle with its outcome.
    function close(State storage state, uint32 battleId, Battle ended) internal {
        // This battle is one of those counted.
        unchecked {
            --state.openBattleCount;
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

    /// @notice The ids of the bots that paid, ticket by ticket and center first.
    function fightersOf(
        State storage state,
        uint32 battleId,
        Battle battle
    ) internal view returns (uint256[] memory ids) {
        // There are at most 32.
        unchecked {
            (uint256 tickets, uint256 size) = (battle.ticketCount(), battle.wings() + 1);
            ids = new uint256[](tickets * size);
            for (uint256 place = 0; place < tickets; ++place) {
                ids[place * size] = battle.center(place).id();
                for (uint256 wing = 1; wing < size; ++wing) {
                    ids[place * size + wing] = state.details[battleId].seatOf(battle, place, wing).id();
                }
            }
        }
    }

    /// @notice The tickets that paid, as they entered, and when the youngest did.
    function ticketsOf(State storage state, uint32 battleId) internal view returns (Entrant[] memory tickets, uint40) {
        (Battle battle, Details storage details) = (state.battles[battleId], state.details[battleId]);
        tickets = new Entrant[](battle.status() == BattleStatus.None ? 0 : battle.ticketCount());
        for (uint256 place = 0; place < tickets.length; ++place) {
            Fighter[] memory squad = new Fighter[](battle.wings() + 1);
            for (uint256 position = 0; position < squad.length; ++position) {
                Seat seat = details.seatOf(battle, place, position);
                Bot bot = state.bots[seat.id()];
                squad[position] = Fighter(uint32(seat.id()), bot.genes(), uint40(bot.bornAt()), seat.heat());
            }
            tickets[place] = Entrant(squad, details.tacticsOf(battle, place));
        }
        return (tickets, uint40(details.enteredAt(battle)));
    }

    function recordOf(
        State storage state,
        Terms memory terms,
        uint32 id
    ) internal view returns (BattleRecord memory record) {
        Battle battle = state.battles[id];
        for (uint256 place = 0; place < battle.ticketCount(); ++place) {
            record.tickets[place] = uint32(battle.center(place).id());
        }
        (record.league, record.startedAt) = (battle.league(), uint40(battle.startedAt()));
        (record.status, record.verdict, record.reward) = (battle.status(), battle.verdict(), battle.reward());
        (record.round, record.resolvableAt) = (roundOf(terms, battle), uint40(resolvableAt(terms, battle)));
        (record.settledAt, record.worker) = (uint40(settledAt(state, battle)), workerOf(state, id, battle));
        if (battle.isEcho()) (record.poolClass, record.poolSize) = (battle.poolClass(), battle.poolSize());
    }

    /// @notice Who started it while it is open, and who gave its result afterwards.
    function workerOf(State storage state, uint32 battleId, Battle battle) internal view returns (address) {
        return battle.keeper() == 0 ? state.strangers[battleId] : state.keeperAt[battle.keeper()];
    }

    /// @notice Zero if it has no result.
    function settledAt(State storage state, Battle battle) internal view returns (uint256) {
        return battle.isEcho() ? battle.settledAt() : state.bots[battle.reward()].bornAt();
    }

    function roundOf(Terms memory terms, Battle battle) internal pure returns (uint64) {
        return Rounds.firstFrom(_roundDueAt(terms, battle), terms.genesisTime, terms.period);
    }

    /// @notice A keeper can first settle when the round is due, and has the grace period from then.
    function resolvableAt(Terms memory terms, Battle battle) internal pure returns (uint256) {
        return _roundDueAt(terms, battle) + terms.gracePeriod;
    }

    function seedOf(uint32 battleId, bytes32 randomness) internal view returns (bytes32) {
        return Rounds.seedOf(randomness, address(this), battleId);
    }

    /// @dev Keepers hold back when the chain's clock lags, and a stranger need not. So a stranger's round is further off.
    function _roundDueAt(Terms memory terms, Battle battle) private pure returns (uint256) {
        // All three have at most 36 bits.
        unchecked {
            return battle.startedAt() + terms.margin + (battle.hasLongMargin() ? terms.gracePeriod : 0);
        }
    }
}
