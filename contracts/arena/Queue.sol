// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Bots} from "../Bots.sol";
import {IArenaErrors as Errors} from "../interfaces/IArenaErrors.sol";
import {IArenaEvents as Events} from "../interfaces/IArenaEvents.sol";
import {Entrant, Fighter} from "../interfaces/IReferee.sol";
import {Cooldown} from "../rules/Cooldown.sol";
import {Bot, Mode} from "../types/Bot.sol";
import {Pricing} from "./Pricing.sol";
import {LeagueState, State} from "./State.sol";
import {Treasury} from "./Treasury.sol";

/// @notice Waiting tickets. A ticket lives in the words of its bots, each linked to the next. The live queue is those
/// that would take live rivals, which is all but the ones that want to fight now.
library Queue {
    /// @dev Every player pays for this, so it takes its two terms one by one, which saves 600 gas.
    /// @return fee What the caller must now be made to pay.
    function enter(
        State storage state,
        Bots bots,
        uint256 minute,
        Mode mode,
        uint8 league,
        uint32[] calldata squad,
        uint16 tactics
    ) internal returns (uint256 fee) {
        fee = _feeOfEntry(state, league, squad.length, tactics);
        (uint32 ticket, Bot center) = _enlist(state, bots, minute, league, squad, tactics);
        state.bots[ticket] = center.withMode(mode);
        state.waiting.add(ticket);
        if (mode == Mode.Now) emit Events.EnteredNow(ticket, league, tactics, uint40(block.timestamp), squad[1:]);
        else emit Events.Entered(ticket, league, tactics, uint40(block.timestamp), squad[1:]);
        if (mode == Mode.Patient) emit Events.PatienceSet(ticket);
    }

    function fightNow(State storage state, Bots bots, uint32 ticket) internal {
        Bot center = _callersTicket(state, bots, ticket);
        require(center.mode() != Mode.Now, Errors.TicketAlreadyNow(ticket));
        state.bots[ticket] = center.withMode(Mode.Now);

        uint32[] memory wings = new uint32[](squadSize(state, ticket) - 1);
        for (uint256 i = 0; i < wings.length; ++i) wings[i] = state.bots[i == 0 ? ticket : wings[i - 1]].link();
        emit Events.Left(ticket);
        emit Events.EnteredNow(ticket, center.league(), center.tactics(), uint40(center.enteredAt()), wings);
    }

    function leaveQueue(State storage state, Bots bots, uint32 ticket, address payable refundTo) internal {
        Bot center = _callersTicket(state, bots, ticket);
        state.waiting.remove(ticket);
        release(state, ticket);
        if (center.mode() == Mode.Now) emit Events.NowTicketLeft(ticket);
        else emit Events.Left(ticket);
        Treasury.pay(refundTo, Pricing.paidBy(state, ticket).entryFee);
    }

    /// @notice Frees a ticket's bots with their records, heat and cooldowns as they were before it.
    function release(State storage state, uint32 ticket) internal {
        for (uint32 id = ticket; id != 0; id = state.bots[id].link()) state.bots[id] = state.bots[id].released();
    }

    function isInLiveQueue(State storage state, uint32 ticket) internal view returns (bool) {
        return state.waiting.contains(ticket) && state.bots[ticket].mode() != Mode.Now;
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
        // A squad has at most eight bots.
        unchecked {
            for (uint32 id = ticket; id != 0; id = state.bots[id].link()) ++size;
        }
    }

    function requireOpen(State storage state, uint8 league) internal view {
        require(league < state.leagueCount, Errors.UnknownLeague(league));
        require(state.leagues[league].open, Errors.LeagueIsClosed(league));
    }

    function requireOwner(Bots bots, uint32 id) internal view {
        address holder = bots.ownerOf(id);
        require(holder == msg.sender, Errors.NotBotOwner(id, holder));
    }

    /// @dev Reverts unless the league takes such a ticket now.
    function _feeOfEntry(
        State storage state,
        uint8 id,
        uint256 size,
        uint16 tactics
    ) private view returns (uint256 fee) {
        LeagueState storage league = state.leagues[id];
        (bool takesEntries, uint8 required, uint16 tacticsCount) = (
            league.takesEntries,
            league.squadSize,
            league.tacticsCount
        );
        fee = block.timestamp < league.newestFeeFrom ? league.olderFee : league.newestFee;
        if (!takesEntries) {
            requireOpen(state, id);
            revert Errors.EnforcedPause();
        }
        require(size == required, Errors.WrongSquadSize(size, required));
        require(tactics < tacticsCount, Errors.InvalidTactics(tactics, tacticsCount));
    }

    /// @dev Writes the ticket into the wings' words, last first, and returns the center's for the caller to write. A bot
    /// that is named twice is already entered the second time.
    function _enlist(
        State storage state,
        Bots bots,
        uint256 minute,
        uint8 league,
        uint32[] calldata squad,
        uint16 tactics
    ) private returns (uint32 id, Bot bot) {
        // The loop ends at zero, and a bot that is ready has rested for no less than zero.
        unchecked {
            for (uint256 place = squad.length; place != 0;) {
                uint32 link = id;
                id = squad[--place];
                requireOwner(bots, id);
                bot = state.bots[id];
                require(!bot.isEntered(), Errors.BotAlreadyEntered(id));
                uint256 readyAt = Cooldown.readyAt(bot, minute);
                require(block.timestamp >= readyAt, Errors.BotCoolingDown(id, readyAt));
                require(bot.hasRoomForBattle(), Errors.BotRecordFull(id));

                uint256 heat = Cooldown.heatAfter(bot, block.timestamp - readyAt, minute);
                bot = bot.withTicket(league, tactics, block.timestamp, heat, link, msg.sender);
                if (place != 0) state.bots[id] = bot;
            }
        }
    }

    function _callersTicket(State storage state, Bots bots, uint32 ticket) private view returns (Bot center) {
        require(state.waiting.contains(ticket), Errors.TicketNotQueued(ticket));
        requireOwner(bots, ticket);
        return state.bots[ticket];
    }
}
