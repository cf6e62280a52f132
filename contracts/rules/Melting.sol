// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {Tables} from "../generated/Tables.sol";
import {IArenaErrors as Errors} from "../interfaces/IArenaErrors.sol";
import {Bot} from "../types/Bot.sol";
import {Genes} from "../types/Genes.sol";
import {Cooldown} from "./Cooldown.sol";

/// @notice What three bots can be melted into.
library Melting {
    uint256 internal constant MAX_UNIQUE_MODULES = 2;

    /// @notice Reverts, with the rule that is broken, unless these parents can make these genes.
    function requirePossible(Bot[3] memory parents, Genes genes) internal pure {
        (Genes a, Genes b, Genes c) = (parents[0].genes(), parents[1].genes(), parents[2].genes());
        for (uint256 slot = 0; slot < Tables.SLOTS; ++slot) {
            uint256 wanted = genes.variant(slot);
            bool found = wanted == a.variant(slot) || wanted == b.variant(slot) || wanted == c.variant(slot);
            require(found, Errors.ModuleNotInParents(slot));
        }

        // A unique module cannot be dropped, so a forged bot never passes for a starter.
        uint256 least = a.uniqueCount() + b.uniqueCount() + c.uniqueCount() == 0 ? 0 : 1;
        uint256 uniques = genes.uniqueCount();
        require(uniques >= least && uniques <= MAX_UNIQUE_MODULES, Errors.WrongUniqueCount(uniques));

        uint256 worst = Math.max(a.generation(), Math.max(b.generation(), c.generation()));
        uint256 generation = worst > 1 ? worst - 1 : worst;
        require(genes.generation() == generation, Errors.WrongGeneration(genes.generation(), generation));
    }

    /// @notice The new bot goes on cooling as its hottest parent would have; among equals, the one that is ready last.
    /// If a cooler parent is still resting, the new bot keeps its heat and waits for that one too.
    /// @dev The parents must be free.
    function cooldownOf(
        Bot[3] memory parents,
        uint256 time,
        uint256 minute,
        uint256 window
    ) internal pure returns (uint256 rung, uint256 finalAt) {
        (uint256 heat, uint256 readyAt, uint256 lastReadyAt, uint256 lastRung) = (0, 0, 0, 0);
        for (uint256 i = 0; i < parents.length; ++i) {
            uint256 itsReadyAt = Cooldown.readyAt(parents[i], minute, window);
            uint256 itsHeat = Cooldown.heatAfter(parents[i], Math.saturatingSub(time, itsReadyAt), minute);
            if (itsHeat > heat || (itsHeat == heat && itsReadyAt >= readyAt)) {
                (heat, readyAt, rung, finalAt) = (itsHeat, itsReadyAt, parents[i].rung(), parents[i].finalAt());
            }
            if (itsReadyAt > lastReadyAt) (lastReadyAt, lastRung) = (itsReadyAt, parents[i].rung());
        }
        if (lastReadyAt > time) {
            // This rung's step is no shorter than the resting parent's, so the new bot is free, as that parent is.
            rung = Math.max(heat, lastRung);
            finalAt = lastReadyAt + window - Tables.cooldownMinutes(rung) * minute;
        }
    }
}
