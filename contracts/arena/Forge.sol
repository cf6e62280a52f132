// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IArenaErrors as Errors} from "../interfaces/IArenaErrors.sol";
import {IArenaEvents as Events} from "../interfaces/IArenaEvents.sol";
import {Melting} from "../rules/Melting.sol";
import {Bot, BotLib} from "../types/Bot.sol";
import {Genes} from "../types/Genes.sol";
import {Minting} from "./Minting.sol";
import {Owners} from "./Owners.sol";
import {Pricing} from "./Pricing.sol";
import {State, Terms} from "./State.sol";

/// @notice Three bots become one. It is linked, and takes none of the Arena's bytes.
library Forge {
    function forge(
        State storage state,
        Terms memory terms,
        uint32[3] calldata parents,
        Genes genes
    ) public returns (uint32 id) {
        Minting.takePayment(state, Pricing.inForce(state).forgePrice);
        Minting.requireIds(state, 1);

        Bot[3] memory words;
        for (uint256 i = 0; i < parents.length; ++i) {
            // A bot that is named twice has no owner the second time.
            words[i] = Owners.callersBot(state, parents[i]);
            require(!words[i].isLocked(), Errors.BotLocked(parents[i]));
            Owners.move(state, parents[i], 0);
            terms.bots.announce(msg.sender, address(0), parents[i]);
        }
        Melting.requirePossible(words, genes);

        (uint256 rung, uint256 finalAt) = Melting.cooldownOf(
            words,
            block.timestamp,
            terms.cooldownMinute,
            terms.disputeWindow
        );
        Bot bot = BotLib.born(genes, block.timestamp).withCooldown(rung, finalAt);
        (id, ) = Minting.add(state, bot, words[0].owner());
        emit Events.BotForged(id, parents, bot);
        terms.bots.announce(address(0), msg.sender, id);
    }
}
