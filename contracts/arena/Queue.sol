// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Bots} from "../Bots.sol";
import {IArenaErrors as Errors} from "../interfaces/IArenaErrors.sol";
import {IArenaEvents as Events} from "../interfaces/IArenaEvents.sol";
import {Entrant, Fighter} from "../interfaces/IReferee.sol";
import {Cooldown} from "../rules/Cooldown.sol";
import {Bot} from "../types/Bot.sol";
import {Leagues} from "./Leagues.sol";
import {State, Terms} from "./State.sol";
import {Treasury} from "./Treasury.sol";

/// @notice Tickets. A ticket lives in the words of its bots, each linked to the next; the queue holds the first one's id.
library Queue {
    /// @dev Every player pays for this, so it takes its three terms one by one, which saves 600 gas.
    function enter(
        State storage state,
        Bots bots,
        uint256 fee,
        uint256 minute,
        uint8 league,
        uint32[] calldata squad,
        uint16 tactics
    ) internal {
        Leagues.requireEntryFits(state, league, squad.length, tactics);
        Treasury.requirePayment(fee);

        uint32 id = 0;
        for (uint256 place = squad.length; place != 0;) {
            uint32 link = id;
            // The loop ends at zero.
            unchecked {
                id = squad[--place];
            }
            (Bot bot, uint256 heat) = _readyBot(state, bots, minute, id);
            state.bots[id] = bot.withTicket(league, tactics, heat, link, msg.sender);
        }
        state.queue.add(id);
        emit Events.Entered(id, league, tactics, uint40(block.timestamp), squad[1:]);
    }

    function leaveQueue(State storage state, Terms memory terms, uint32 ticket, address payable refundTo) internal {
        require(state.queue.contains(ticket), Errors.TicketNotQueued(ticket));
        _requireOwner(terms.bots, ticket);

        state.queue.remove(ticket);
        release(state, ticket);
        emit Events.Left(ticket);
        Treasury.pay(refundTo, terms.entryFee);
    }

    /// @notice Frees a ticket's bots with their records, heat and cooldowns as they were before it.
    function release(State storage state, uint32 ticket) internal {
        for (uint32 id = ticket; id != 0; id = state.bots[id].link()) state.bots[id] = state.bots[id].released();
    }

    function entrantOf(State storage state, uint32 ticket) internal view returns (Entrant memory entrant) {
        Bot center = state.bots[ticket];
        entrant = Entrant(new Fighter[](state.leagues[center.league()].squadSize), center.tactics());
        uint32 id = ticket;
        for (uint256 place = 0; place < entrant.squad.length; ++place) {
            Bot bot = state.bots[id];
            entrant.squad[place] = Fighter(id, bot.genes(), uint40(bot.bornAt()), uint8(bot.heat()));
            id = bot.link();
        }
    }

    /// @notice Counts the links, which are warm, to save a cold read of the league. The ticket must still be locked.
    function squadSize(State storage state, uint32 ticket) internal view returns (uint256 size) {
        for (uint32 id = ticket; id != 0; id = state.bots[id].link()) ++size;
    }

    /// @dev A bot that is named twice in a squad is already entered the second time.
    function _readyBot(
        State storage state,
        Bots bots,
        uint256 minute,
        uint32 id
    ) private view returns (Bot bot, uint256 heat) {
        _requireOwner(bots, id);
        bot = state.bots[id];
        require(!bot.isEntered(), Errors.BotAlreadyEntered(id));
        uint256 readyAt = Cooldown.readyAt(bot, minute);
        require(block.timestamp >= readyAt, Errors.BotCoolingDown(id, readyAt));
        require(bot.hasRoomForBattle(), Errors.BotRecordFull(id));
        heat = Cooldown.heatAt(bot, block.timestamp, minute);
    }

    function _requireOwner(Bots bots, uint32 id) private view {
        address holder = bots.ownerOf(id);
        require(holder == msg.sender, Errors.NotBotOwner(id, holder));
    }
}
