// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Tables} from "../generated/Tables.sol";
import {Genes} from "../types/Genes.sol";

/// @notice The genes of new bots. Each hash is read as the digits of a mixed-radix number, lowest first.
library Birth {
    /// @dev The curve at Power 160, times four: that is where the chance is a quarter.
    uint256 private constant CURVE_CERTAINTY = 4 * 16_000 ** 3 * (16_000 + 4600);

    /// @notice A starter's modules follow from its id, so there is nothing to reroll.
    function starter(uint256 id) internal pure returns (Genes genes) {
        (genes, ) = takeCommonModules(uint256(keccak256(abi.encode(id))));
        return genes.withGeneration(Tables.STARTER_GENERATION);
    }

    /// @notice A reward depends on the seed and on the Power of the tickets that paid, and never on who won.
    function reward(bytes32 seed, uint256 totalPower, uint256 botCount) internal pure returns (Genes) {
        (Genes genes, uint256 digits) = takeRewardModules(uint256(keccak256(abi.encode(seed))));
        return genes.withGeneration(_takeGeneration(digits, totalPower, botCount));
    }

    /// @notice Out of `CHANCE_SCALE`: P³ × (P + 46) for the average Power P, scaled to 25% at 160.
    function generationZeroChance(uint256 totalPower, uint256 botCount) internal pure returns (uint256) {
        // The average is at most 16,000 hundredths.
        unchecked {
            uint256 hundredths = (totalPower * 100) / botCount;
            return (hundredths * hundredths * hundredths * (hundredths + 4600) * Tables.CHANCE_SCALE) / CURVE_CERTAINTY;
        }
    }

    /// @notice The best generation whose Power is at most the average.
    function generationAtMost(uint256 totalPower, uint256 botCount) internal pure returns (uint256 generation) {
        // No bot is weaker than the last generation, so the search ends there at the latest. All values are small.
        unchecked {
            while (Tables.power(generation) * botCount > totalPower) ++generation;
        }
    }

    function takeRewardModules(uint256 digits) internal pure returns (Genes genes, uint256 rest) {
        (genes, rest) = takeCommonModules(digits);
        bool drawsTwice = rest % Tables.SECOND_UNIQUE_ODDS == 0;
        (genes, rest) = _takeUniqueModule(genes, rest / Tables.SECOND_UNIQUE_ODDS);
        if (drawsTwice) (genes, rest) = _takeUniqueModule(genes, rest);
    }

    function takeCommonModules(uint256 digits) internal pure returns (Genes, uint256) {
        uint256 bits = 0;
        // Each slot is one hex digit of the genes, above the generation's. Every settle pays for this loop.
        unchecked {
            for (uint256 offset = 4; offset < 32; offset += 4) {
                bits |= (digits % Tables.COMMON_VARIANTS) << offset;
                digits /= Tables.COMMON_VARIANTS;
            }
        }
        return (Genes.wrap(uint32(bits)), digits);
    }

    function _takeUniqueModule(Genes genes, uint256 digits) private pure returns (Genes, uint256) {
        uint256 slot = Tables.uniqueSlot(digits % Tables.UNIQUE_MODULES);
        return (genes.withVariant(slot, Tables.UNIQUE_VARIANT), digits / Tables.UNIQUE_MODULES);
    }

    function _takeGeneration(uint256 digits, uint256 totalPower, uint256 botCount) private pure returns (uint256) {
        if (digits % Tables.CHANCE_SCALE < generationZeroChance(totalPower, botCount)) return 0;
        uint256 matching = generationAtMost(totalPower, botCount);
        // All values are small.
        unchecked {
            uint256 shifted = matching + Tables.offsetShift((digits / Tables.CHANCE_SCALE) % Tables.GENERATION_SHIFTS);
            if (shifted <= Tables.SHIFT_OFFSET) return 1;
            shifted -= Tables.SHIFT_OFFSET;
            return shifted < Tables.LAST_GENERATION ? shifted : Tables.LAST_GENERATION;
        }
    }
}
