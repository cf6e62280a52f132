// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IArena} from "../interfaces/IArena.sol";
import {Birth} from "../rules/Birth.sol";
import {Bot, BotLib} from "../types/Bot.sol";
import {IdSet} from "../types/IdSet.sol";
import {Leagues} from "./Leagues.sol";
import {Treasury} from "./Treasury.sol";

/// @notice Every bot's word, and the sale of starters.
abstract contract Roster is Treasury, Leagues {
    uint256 private constant MAX_STARTERS = 50;

    mapping(uint256 id => Bot) internal _bots;
    IdSet internal _queue;

    /// @inheritdoc IArena
    function buyStarters(uint256 count) external payable whenNotPaused returns (uint32 firstId) {
        require(count != 0 && count <= MAX_STARTERS, InvalidStarterCount(count, MAX_STARTERS));
        _requirePayment(count * _starterPrice);
        _requireBotIds(count);

        earnings += uint152(msg.value);
        firstId = botCount + 1;
        for (uint256 id = firstId; id < firstId + count; ++id) {
            Bot bot = BotLib.born(Birth.starter(id));
            emit StarterBought(_addBot(bot), bot.genes(), uint40(block.timestamp));
            bots.mint(msg.sender, id);
        }
    }

    /// @inheritdoc IArena
    function botOf(uint256 id) external view returns (Bot) {
        return _bots[id];
    }

    /// @inheritdoc IArena
    function isLocked(uint256 id) external view returns (bool) {
        Bot bot = _bots[id];
        return bot.isEntered() || block.timestamp < bot.finalAt();
    }

    function _addBot(Bot bot) internal returns (uint32 id) {
        // `_requireBotIds` has made room.
        unchecked {
            id = ++botCount;
        }
        _bots[id] = bot;
        _queue.reserve(id);
    }

    /// @dev Each open battle has an id set aside for its reward, so that settling never runs out.
    function _requireBotIds(uint256 count) internal view {
        require(count + botCount + openBattleCount <= type(uint32).max, IdsExhausted());
    }
}
