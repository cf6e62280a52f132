// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IArena} from "../interfaces/IArena.sol";
import {Entrant, Fighter} from "../interfaces/IReferee.sol";
import {Cooldown} from "../rules/Cooldown.sol";
import {Bot} from "../types/Bot.sol";
import {IdSet} from "../types/IdSet.sol";
import {Roster} from "./Roster.sol";

/// @notice Tickets. A ticket lives in the words of its bots, each linked to the next; the queue holds the first one's id.
abstract contract Queue is Roster {
    uint256 private constant MAX_PAGE = 1000;

    /// @inheritdoc IArena
    function enter(uint8 league, uint32[] calldata squad, uint16 tactics) external payable {
        _requireEntryFits(league, squad.length, tactics);
        _requirePayment(_entryFee);

        uint32 id = 0;
        for (uint256 place = squad.length; place != 0;) {
            uint32 link = id;
            // The loop ends at zero.
            unchecked {
                id = squad[--place];
            }
            _enlist(id, link, league, tactics);
        }
        _queue.add(id);
        emit Entered(id, league, tactics, uint40(block.timestamp), squad[1:]);
    }

    /// @inheritdoc IArena
    function leaveQueue(uint32 ticket, address payable refundTo) external {
        require(_queue.contains(ticket), TicketNotQueued(ticket));
        _requireOwner(ticket);

        _queue.remove(ticket);
        _release(ticket);
        emit Left(ticket);
        _send(refundTo, _entryFee);
    }

    /// @inheritdoc IArena
    function isQueued(uint32 ticket) external view returns (bool) {
        return _queue.contains(ticket);
    }

    /// @inheritdoc IArena
    function queuedTickets(uint256 cursor, uint256 limit) external view returns (uint32[] memory, uint256) {
        return _page(_queue, cursor, limit, botCount);
    }

    /// @inheritdoc IArena
    function entrantOf(uint32 ticket) public view returns (Entrant memory entrant) {
        Bot center = _bots[ticket];
        entrant = Entrant(new Fighter[](_leagues[center.league()].squadSize), center.tactics());
        uint32 id = ticket;
        for (uint256 place = 0; place < entrant.squad.length; ++place) {
            Bot bot = _bots[id];
            entrant.squad[place] = Fighter(id, bot.genes(), uint40(bot.bornAt()), uint8(bot.heat()));
            id = bot.link();
        }
    }

    /// @dev Frees a ticket's bots with their records, heat and cooldowns as they were before it.
    function _release(uint32 ticket) internal {
        for (uint32 id = ticket; id != 0; id = _bots[id].link()) _bots[id] = _bots[id].released();
    }

    /// @dev For a ticket that is waiting, fighting or open to dispute. Its words are read anyway; its league's is not.
    function _squadSize(uint32 ticket) internal view returns (uint256 size) {
        for (uint32 id = ticket; id != 0; id = _bots[id].link()) ++size;
    }

    function _page(
        IdSet storage set,
        uint256 cursor,
        uint256 limit,
        uint256 lastId
    ) internal view returns (uint32[] memory, uint256) {
        require(limit != 0 && limit <= MAX_PAGE, InvalidPageLimit(limit, MAX_PAGE));
        return set.page(cursor, limit, lastId);
    }

    /// @dev A bot that is named twice in a squad is already entered the second time.
    function _enlist(uint32 id, uint32 link, uint8 league, uint16 tactics) private {
        _requireOwner(id);
        Bot bot = _bots[id];
        require(!bot.isEntered(), BotAlreadyEntered(id));
        uint256 readyAt = Cooldown.readyAt(bot, _cooldownMinute);
        require(block.timestamp >= readyAt, BotCoolingDown(id, readyAt));
        require(bot.hasRoomForBattle(), BotRecordFull(id));

        uint256 heat = Cooldown.heatAt(bot, block.timestamp, _cooldownMinute);
        _bots[id] = bot.withTicket(league, tactics, heat, link, msg.sender);
    }

    function _requireOwner(uint32 id) private view {
        address holder = bots.ownerOf(id);
        require(holder == msg.sender, NotBotOwner(id, holder));
    }
}
