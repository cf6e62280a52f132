// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {IArenaErrors} from "../interfaces/IArenaErrors.sol";

/// @notice A set of ids, as a bitmap. Adding and removing cost the same whatever it holds.
/// @dev A word holds 255 ids. Its top bit stays set, because writing to an empty word costs 17,000 gas more, and a
/// wallet's estimate must not depend on who else is in the set.
struct IdSet {
    mapping(uint256 index => uint256) words;
}

using IdSetLib for IdSet global;

/// @notice The first `count` ids, which must be there. It cuts the array in place.
function shortened(uint32[] memory ids, uint256 count) pure returns (uint32[] memory) {
    // solhint-disable-next-line no-inline-assembly
    assembly ("memory-safe") {
        mstore(ids, count)
    }
    return ids;
}

library IdSetLib {
    uint256 private constant IDS_A_WORD = 255;
    uint256 private constant IN_USE = 1 << IDS_A_WORD;
    /// @dev Keeps one page of a sparse set within a node's gas limit for calls.
    uint256 private constant WORDS_A_PAGE = 1000;
    uint256 private constant MAX_PAGE = 1000;

    /// @notice Pays in advance for the word of a new id. Ids must come in order, from 1.
    function reserve(IdSet storage set, uint256 id) internal {
        if (id == 1 || id % IDS_A_WORD == 0) set.words[id / IDS_A_WORD] = IN_USE;
    }

    function add(IdSet storage set, uint256 id) internal {
        set.words[id / IDS_A_WORD] |= 1 << (id % IDS_A_WORD);
    }

    function remove(IdSet storage set, uint256 id) internal {
        set.words[id / IDS_A_WORD] &= ~(1 << (id % IDS_A_WORD));
    }

    /// @notice Up to `limit` members from `cursor` to `lastId`, ascending. A page may be short without being the last.
    /// @return ids The members found.
    /// @return next The cursor of the next page, or 0 after the last.
    function page(
        IdSet storage set,
        uint256 cursor,
        uint256 limit,
        uint256 lastId
    ) internal view returns (uint32[] memory ids, uint256 next) {
        require(limit != 0 && limit <= MAX_PAGE, IArenaErrors.InvalidPageLimit(limit, MAX_PAGE));
        ids = new uint32[](limit);
        uint256 count = 0;
        uint256 end = cursor + WORDS_A_PAGE * IDS_A_WORD;
        for (next = cursor; next <= lastId && next < end && count < limit; ++next) {
            uint256 rest = (set.words[next / IDS_A_WORD] & ~IN_USE) >> (next % IDS_A_WORD);
            if (rest == 0) {
                next += IDS_A_WORD - 1 - (next % IDS_A_WORD);
            } else {
                // `rest & (~rest + 1)` keeps its lowest bit alone.
                next += Math.log2(rest & (~rest + 1));
                ids[count++] = uint32(next);
            }
        }
        if (next > lastId) next = 0;
        ids = shortened(ids, count);
    }
}
