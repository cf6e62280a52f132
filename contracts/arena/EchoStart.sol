// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Hashes} from "@openzeppelin/contracts/utils/cryptography/Hashes.sol";
import {IArenaErrors as Errors} from "../interfaces/IArenaErrors.sol";
import {IArenaEvents as Events, Skip} from "../interfaces/IArenaEvents.sol";
import {Draw} from "../rules/Draw.sol";
import {Battle, BattleLib} from "../types/Battle.sol";
import {Bot, Mode} from "../types/Bot.sol";
import {Echo, EchoLib, Wings} from "../types/Echo.sol";
import {Genes} from "../types/Genes.sol";
import {Battles} from "./Battles.sol";
import {Keepers} from "./Keepers.sol";
import {Queue} from "./Queue.sol";
import {Roster} from "./Roster.sol";
import {Pool, State, Terms} from "./State.sol";

/// @notice From one ticket to an open echo battle. Its pool only grows, so the pool's size fixes the rivals.
library EchoStart {
    /// @dev A ticket's bots, read once.
    struct Squad {
        Bot[] words;
        Wings wings;
        uint8 class;
    }

    function start(State storage state, Terms memory terms, uint32[] calldata tickets) internal {
        require(!state.paused, Errors.EnforcedPause());
        uint32 starter = Keepers.callerNumber(state);
        bool byStranger = !Keepers.callerIsKeeper(state, terms);

        for (uint256 i = 0; i < tickets.length; ++i) {
            Skip reason = _inspect(state, terms, tickets[i], byStranger);
            if (reason == Skip.None) _open(state, terms, tickets[i], starter, byStranger);
            else emit Events.TicketSkipped(tickets[i], reason);
        }
        Roster.requireIds(state, 0);
    }

    function _open(State storage state, Terms memory terms, uint32 ticket, uint32 starter, bool byStranger) private {
        Squad memory squad = _gather(state, ticket);
        Bot center = squad.words[0];
        Pool storage pool = state.pools[center.league()][squad.class];
        (uint32 poolSize, bytes32 digest) = (pool.size, pool.digest);

        Echo echo = EchoLib.pack(ticket, center.heat(), center.tactics(), poolSize).withStamp(uint56(bytes7(digest)));
        Battle battle = BattleLib.againstEchoes(echo, center.league(), starter, byStranger);
        uint32 battleId = Battles.open(state, battle);
        if (squad.words.length > 1) state.echoWings[battleId] = squad.wings;

        digest = Hashes.efficientKeccak256(digest, bytes32(Battle.unwrap(battle)));
        for (uint256 place = 0; place < squad.words.length; ++place) {
            digest = Hashes.efficientKeccak256(digest, bytes32(Bot.unwrap(squad.words[place])));
        }
        pool.battles[poolSize] = battleId;
        // A pool has no more echoes than there are battles.
        unchecked {
            (pool.size, pool.digest) = (poolSize + 1, bytes28(digest));
        }

        if (center.mode() == Mode.Patient) emit Events.Left(ticket);
        uint64 round = Battles.roundOf(terms, battle);
        emit Events.EchoBattleStarted(
            battleId,
            round,
            uint40(block.timestamp),
            ticket,
            squad.class,
            poolSize,
            squad.words
        );
    }

    function _inspect(
        State storage state,
        Terms memory terms,
        uint32 ticket,
        bool byStranger
    ) private view returns (Skip) {
        if (!state.waiting.contains(ticket)) return Skip.NotQueued;
        Bot center = state.bots[ticket];
        if (center.mode() == Mode.Live) return Skip.LiveOnly;
        uint256 waited = block.timestamp - center.enteredAt();
        if (center.mode() == Mode.Patient && waited < terms.patience) return Skip.WithinPatience;
        return byStranger && waited < terms.gracePeriod ? Skip.WithinGracePeriod : Skip.None;
    }

    function _gather(State storage state, uint32 ticket) private view returns (Squad memory squad) {
        squad.words = new Bot[](Queue.squadSize(state, ticket));
        Genes[] memory genes = new Genes[](squad.words.length);
        uint32 id = ticket;
        for (uint256 place = 0; place < genes.length; ++place) {
            Bot bot = state.bots[id];
            (squad.words[place], genes[place]) = (bot, bot.genes());
            if (place != 0) squad.wings = squad.wings.withWing(place - 1, id, bot.heat());
            id = bot.link();
        }
        squad.class = Draw.classOf(genes);
    }
}
