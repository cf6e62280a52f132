// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Tables} from "../generated/Tables.sol";

/// @notice What a bot is born with, as eight hex digits: the generation lowest, then each slot's variant.
type Genes is uint32;

using GenesLib for Genes global;

library GenesLib {
    function generation(Genes genes) internal pure returns (uint256) {
        return Genes.unwrap(genes) & 0xf;
    }

    function power(Genes genes) internal pure returns (uint256) {
        return Tables.power(genes.generation());
    }

    function variant(Genes genes, uint256 slot) internal pure returns (uint256) {
        return (uint256(Genes.unwrap(genes)) >> _offset(slot)) & 0xf;
    }

    /// @notice The id of the module in a slot, by which the tables know it.
    function module(Genes genes, uint256 slot) internal pure returns (uint256) {
        // There are seven slots and a variant is one digit.
        unchecked {
            return slot * Tables.VARIANTS_PER_SLOT + genes.variant(slot);
        }
    }

    function uniqueCount(Genes genes) internal pure returns (uint256 count) {
        // There are seven slots.
        unchecked {
            for (uint256 slot = 0; slot < Tables.SLOTS; ++slot) {
                if (genes.variant(slot) == Tables.UNIQUE_VARIANT) ++count;
            }
        }
    }

    /// @notice Its generation and each of its modules exist. A Referee must be handed no other genes.
    function isLegal(Genes genes) internal pure returns (bool) {
        for (uint256 slot = 0; slot < Tables.SLOTS; ++slot) {
            // Each slot but the last has a unique module.
            uint256 variants = slot < Tables.UNIQUE_MODULES ? Tables.VARIANTS_PER_SLOT : Tables.COMMON_VARIANTS;
            if (genes.variant(slot) >= variants) return false;
        }
        return genes.generation() <= Tables.LAST_GENERATION;
    }

    function withGeneration(Genes genes, uint256 value) internal pure returns (Genes) {
        return _withDigit(genes, 0, value);
    }

    function withVariant(Genes genes, uint256 slot, uint256 value) internal pure returns (Genes) {
        return _withDigit(genes, _offset(slot), value);
    }

    function _withDigit(Genes genes, uint256 offset, uint256 value) private pure returns (Genes) {
        return Genes.wrap(uint32((Genes.unwrap(genes) & ~(uint256(0xf) << offset)) | (value << offset)));
    }

    function _offset(uint256 slot) private pure returns (uint256) {
        // There are seven slots.
        unchecked {
            return 4 * slot + 4;
        }
    }
}
