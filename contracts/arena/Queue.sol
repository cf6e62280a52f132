// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {IArenaErrors as Errors} from "../interfaces/IArenaErrors.sol";
import {IArenaEvents as Events} from "../interfaces/IArenaEvents.sol";
import {Cooldown} from "../rules/Cooldown.sol";
import {Bot, Mode} from "../types/Bot.sol";
import {Owners} from "./Owners.sol";
import {Pricing} from "./Pricing.sol";
import {LeagueState, State} from "./State.sol";
import {Treasury} from "./Treasury.sol";

/// @notice Waiting tickets. A ticket lives in the words of its bots, each linked to the next.
library Queue {
    /// @dev Every player pays for this, so it takes its two terms one by one, which saves 600 gas.
    /// @return fee What the caller must now be made to pay.
    function enter(
        State storage state,
        uint256 minute,
        uint256 window,
        Mode mode,
        uint8 league,
        uint32[] calldata squad,
        uint16 tactics
    ) internal returns (uint256 fee) {
        fee = _feeOfEntry(state, league, squad.length, tactics);
        uint32 id = 0;
        // Last first, so that each can link to the next. A bot that is named twice is already entered the second time.
        // The loop ends at zero, and a bot that is ready has rested for no less than zero.
        unchecked {
            for (uint256 place = squad.length; place != 0;) {
                uint32 next = id;
                id = squad[--place];
                Bot bot = Owners.callersBot(state, id);
                require(!bot.isEntered(), Errors.BotAlreadyEntered(id));
                uint256 readyAt = Cooldown.readyAt(bot, minute, window);
                require(block.timestamp >= readyAt, Errors.BotCoolingDown(id, readyAt));
                require(bot.hasRoomForBattle(), Errors.BotRecordFull(id));

                bot = bot.enteringNow(Cooldown.heatAfter(bot, block.timestamp - readyAt, minute));
                bot = next == 0 ? bot.asLast(league, tactics) : bot.linkedTo(next);
                state.bots[id] = place == 0 ? bot.withMode(mode) : bot;
            }
        }
        state.waiting.add(id);
        emit Events.Entered(id, mode, league, tactics, uint40(block.timestamp), squad[1:]);
    }

    function fightNow(State storage state, uint256 patience, uint32 ticket) internal {
        Bot center = _callersTicket(state, ticket);
        require(center.mode() != Mode.Now, Errors.TicketAlreadyNow(ticket));
        uint256 from = block.timestamp;
        if (center.mode() == Mode.Patient) from = Math.min(from, center.enteredAt() + patience);

        state.bots[ticket] = center.withMode(Mode.Now);
        state.switchedAt[ticket] = from;
        ++state.changes;
        emit Events.SwitchedToNow(ticket, uint40(from));
    }

    function leaveQueue(State storage state, uint32 ticket, address payable refundTo) internal {
        Bot center = _callersTicket(state, ticket);
        state.waiting.remove(ticket);
        for (uint256 id = ticket; id != 0; id = state.bots[id].next()) state.bots[id] = state.bots[id].released();
        emit Events.Left(ticket);
        Treasury.pay(state, refundTo, Pricing.paidBy(state, center).entryFee);
    }

    /// @notice Since when a ticket has waited as it does now, in an arena that is not paused.
    function graceFrom(State storage state, uint32 ticket) internal view returns (uint256) {
        return Math.max(Math.max(state.bots[ticket].enteredAt(), state.switchedAt[ticket]), state.resumedAt);
    }

    /// @notice Counts the links of a waiting ticket, whose words are needed anyway, to save a read of the league.
    function squadSize(State storage state, Bot center) internal view returns (uint256 size) {
        // A squad has at most eight bots.
        unchecked {
            for (size = 1; !center.isLast(); ++size) center = state.bots[center.next()];
        }
    }

    function requireNotClosed(State storage state, uint8 league) internal view {
        require(league < state.leagueCount, Errors.UnknownLeague(league));
        require(!state.leagues[league].closed, Errors.LeagueIsClosed(league));
    }

    /// @dev Reverts unless the league takes such a ticket now.
    function _feeOfEntry(
        State storage state,
        uint8 id,
        uint256 size,
        uint16 tactics
    ) private view returns (uint256 fee) {
        LeagueState storage league = state.leagues[id];
        (bool running, uint40 opensAt) = (league.running, league.opensAt);
        (uint8 required, uint16 tacticsCount) = (league.squadSize, league.tacticsCount);
        (uint256 olderFee, uint256 newestFeeFrom, uint256 newestFee) = (
            league.olderFee,
            league.newestFeeFrom,
            league.newestFee
        );
        if (!running) {
            requireNotClosed(state, id);
            revert Errors.EnforcedPause();
        }
        require(block.timestamp >= opensAt, Errors.LeagueNotOpenYet(id, opensAt));
        require(size == required, Errors.WrongSquadSize(size, required));
        require(tactics < tacticsCount, Errors.InvalidTactics(tactics, tacticsCount));
        return block.timestamp < newestFeeFrom ? olderFee : newestFee;
    }

    function _callersTicket(State storage state, uint32 ticket) private view returns (Bot) {
        require(state.bots[ticket].isWaiting(), Errors.TicketNotQueued(ticket));
        return Owners.callersBot(state, ticket);
    }
}
