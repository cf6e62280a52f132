// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Bots} from "../Bots.sol";
import {IArenaErrors as Errors} from "../interfaces/IArenaErrors.sol";
import {IArenaEvents as Events} from "../interfaces/IArenaEvents.sol";
import {Melting} from "../rules/Melting.sol";
import {Bot, BotLib} from "../types/Bot.sol";
import {Genes} from "../types/Genes.sol";
import {Pricing} from "./Pricing.sol";
import {Queue} from "./Queue.sol";
import {Roster} from "./Roster.sol";
import {State} from "./State.sol";

/// @notice Three bots become one. It is linked, and takes none of the Arena's bytes.
library Forge {
    function forge(
        State storage state,
        Bots bots,
        uint256 minute,
        uint32[3] calldata parents,
        Genes genes
    ) public returns (uint32 id) {
        Roster.takePayment(state, Pricing.inForce(state).forgePrice);
        Roster.requireIds(state, 1);

        Bot[3] memory words;
        for (uint256 i = 0; i < parents.length; ++i) {
            // A bot that is named twice has no owner the second time.
            Queue.requireOwner(bots, parents[i]);
            words[i] = state.bots[parents[i]];
            require(!words[i].isLocked(), Errors.BotLocked(parents[i]));
            bots.burn(parents[i]);
        }
        Melting.requirePossible(words, genes);

        Bot bot = BotLib.born(genes, block.timestamp).withHeatOf(Melting.hottest(words, block.timestamp, minute));
        id = Roster.add(state, bot);
        emit Events.BotForged(id, parents, bot);
        bots.mint(msg.sender, id);
    }
}
