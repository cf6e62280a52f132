// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Hashes} from "@openzeppelin/contracts/utils/cryptography/Hashes.sol";
import {IArenaEvents as Events, Skip} from "../interfaces/IArenaEvents.sol";
import {Draw} from "../rules/Draw.sol";
import {Battle, BattleLib, SeatLib} from "../types/Battle.sol";
import {Bot} from "../types/Bot.sol";
import {Battles} from "./Battles.sol";
import {Fingerprints} from "./Fingerprints.sol";
import {Keepers} from "./Keepers.sol";
import {Match, Matching} from "./Matching.sol";
import {Minting} from "./Minting.sol";
import {Pool, State, Terms} from "./State.sol";

/// @notice From waiting tickets to open battles.
/// @dev A batch calls it once, so it is linked, and takes none of the Arena's bytes.
library Starting {
    /// @dev What the battles of one transaction share.
    struct Batch {
        /// With the starter and the time, and no ticket.
        Battle blank;
        uint64 round;
        uint32 lastId;
        /// The fingerprint, as far as it has come.
        bytes32 digest;
    }

    function start(State storage state, Terms memory terms, uint32[4][] calldata matches) public {
        bool byStranger = !Keepers.callerIsKeeper(state, terms);
        Battle blank = BattleLib.startingNow(state.accounts[msg.sender].number, byStranger);
        uint32 countBefore = state.battleCount;
        Batch memory batch = Batch(blank, Battles.roundOf(terms, blank), countBefore, Fingerprints.newest(state));

        bool paused = state.paused;
        for (uint256 i = 0; i < matches.length; ++i) {
            (Skip reason, Match memory found) = Matching.inspect(state, terms, matches[i]);
            if (paused) reason = Skip.Paused;
            if (reason == Skip.None && byStranger && !Matching.isOverdue(state, terms, found)) {
                reason = Skip.WithinGracePeriod;
            }
            if (reason == Skip.None) _open(state, batch, found);
            else emit Events.StartSkipped(matches[i], reason);
        }
        if (batch.lastId == countBefore) return;

        (state.battleCount, state.openBattleCount) = (batch.lastId, state.openBattleCount + batch.lastId - countBefore);
        Fingerprints.advance(state, batch.digest);
        Minting.requireIds(state, 0);
    }

    function _open(State storage state, Batch memory batch, Match memory found) private {
        uint32 battleId;
        // Ids stop far below their type's end.
        unchecked {
            battleId = ++batch.lastId;
        }
        Battle battle = _seat(state, battleId, batch.blank, found);
        (bytes32 digest, uint32 poolSize) = (batch.digest, 0);
        if (found.count == 1) {
            // A pool only grows, so its size fixes the rivals.
            uint8 class = Draw.classOf(found.fighters);
            Pool storage pool = state.pools[battle.league()][class];
            (digest, poolSize) = (Hashes.efficientKeccak256(digest, pool.digest), pool.size);
            battle = battle.againstEchoes(found.fighters[found.squadSize - 1].tactics(), class, poolSize);
        }

        state.battles[battleId] = battle;
        if (battle.keeper() == 0) state.strangers[battleId] = msg.sender;
        state.openBattles.reserve(battleId);
        state.openBattles.add(battleId);

        digest = Hashes.efficientKeccak256(digest, bytes32(Battle.unwrap(battle)));
        batch.digest = Hashes.efficientKeccak256(digest, _hashOf(found.fighters));
        emit Events.BattleStarted(
            battleId,
            batch.round,
            uint40(block.timestamp),
            found.tickets,
            found.fighters,
            poolSize
        );
    }

    /// @dev Moves the tickets from the queue into the battle, which from now on holds all that a Referee is told of them.
    function _seat(State storage state, uint32 battleId, Battle battle, Match memory found) private returns (Battle) {
        (uint256 tactics, uint256 youngest) = (0, 0);
        // A squad has one to eight bots, and no ticket entered in the future.
        unchecked {
            for (uint256 place = 0; place < found.count; ++place) {
                (uint256 ticket, uint256 first) = (found.tickets[place], place * found.squadSize);
                (Bot center, Bot last) = (found.fighters[first], found.fighters[first + found.squadSize - 1]);
                state.bots[ticket] = center.startedIn(battleId);
                state.waiting.remove(ticket);
                battle = battle.withCenter(place, SeatLib.pack(ticket, center.heat()));
                tactics |= uint256(last.tactics()) << (place << 4);
                if (center.enteredAt() > youngest) youngest = center.enteredAt();
            }

            uint256 waited = block.timestamp - youngest;
            if (waited > BattleLib.MAX_WAITED) {
                state.details[battleId].longWait = uint40(waited - BattleLib.MAX_WAITED);
                waited = BattleLib.MAX_WAITED;
            }
            if (tactics != 0 && found.count != 1) state.details[battleId].tactics = uint64(tactics);
            if (found.squadSize != 1) state.details[battleId].storeWings(found.fighters);
            return battle.inLeague(found.fighters[found.squadSize - 1].league(), found.squadSize - 1).withWait(waited);
        }
    }

    /// @dev `keccak256(abi.encodePacked(words))`, with no copy.
    function _hashOf(Bot[] memory words) private pure returns (bytes32 hash) {
        // solhint-disable-next-line no-inline-assembly
        assembly ("memory-safe") {
            hash := keccak256(add(words, 32), shl(5, mload(words)))
        }
    }
}
