// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IERC721} from "@openzeppelin/contracts/token/ERC721/IERC721.sol";
import {Bots} from "../Bots.sol";
import {Tables} from "../generated/Tables.sol";
import {IArena} from "../interfaces/IArena.sol";
import {IArenaErrors as Errors} from "../interfaces/IArenaErrors.sol";
import {IArenaEvents as Events} from "../interfaces/IArenaEvents.sol";
import {Bot} from "../types/Bot.sol";
import {Minting} from "./Minting.sol";
import {Owners} from "./Owners.sol";
import {State} from "./State.sol";

/// @notice Takes in the bots of the arena that this one succeeds. It is linked, and takes none of the Arena's bytes.
/// @dev Only its own arena can burn a token. So the old one moves to this arena, which has no code that could move it on.
library Succession {
    uint256 private constant MAX_BOTS = 100;

    function bringOver(
        State storage state,
        Bots bots,
        IArena predecessor,
        uint32[] calldata formerIds
    ) public returns (uint32 firstId) {
        require(address(predecessor) != address(0), Errors.NoPredecessor());
        require(
            formerIds.length != 0 && formerIds.length <= MAX_BOTS,
            Errors.InvalidBotCount(formerIds.length, MAX_BOTS)
        );
        IERC721 formerBots = IERC721(predecessor.bots());

        for (uint256 i = 0; i < formerIds.length; ++i) {
            // It fails unless the caller owns the bot and the bot is free.
            formerBots.transferFrom(msg.sender, address(this), formerIds[i]);
            Bot bot = predecessor.botOf(formerIds[i]).lifeAlone();
            require(_isLegal(bot), Errors.InvalidParameter("predecessor"));
            Minting.requireIds(state, 1);
            (uint32 id, ) = Minting.add(state, bot, Owners.numberOf(state, msg.sender));
            if (i == 0) firstId = id;
            emit Events.BotBroughtOver(id, formerIds[i], bot);
            bots.announce(address(0), msg.sender, id);
        }
    }

    /// @dev A predecessor may be any code. A bot that no Referee can play would, as an echo, stop others' battles too.
    function _isLegal(Bot bot) private view returns (bool) {
        bool isBorn = bot.bornAt() != 0 && bot.bornAt() <= block.timestamp;
        return isBorn && bot.genes().isLegal() && bot.rung() <= Tables.MAX_HEAT + 1;
    }
}
