// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Bytes} from "@openzeppelin/contracts/utils/Bytes.sol";
import {ArtTables} from "../generated/ArtTables.sol";

/// @notice Unpacks the texts of `ArtTables`, which would not fit one contract as they are.
/// @dev Each byte of a packed text is a code: an ASCII character, or a phrase made of two earlier codes.
struct Phrasebook {
    bytes[256] phrases;
    bytes texts;
}

using PhrasebookLib for Phrasebook global;

library PhrasebookLib {
    function open() internal pure returns (Phrasebook memory book) {
        book.texts = ArtTables.TEXTS;
        bytes memory pairs = ArtTables.PAIRS;
        for (uint256 code = 0; code < ArtTables.FIRST_PHRASE; ++code) {
            book.phrases[code] = abi.encodePacked(uint8(code));
        }
        for (uint256 pair = 0; pair < pairs.length / 2; ++pair) {
            book.phrases[ArtTables.FIRST_PHRASE + pair] = bytes.concat(
                book.phrases[uint8(pairs[2 * pair])],
                book.phrases[uint8(pairs[2 * pair + 1])]
            );
        }
    }

    function text(Phrasebook memory book, uint256 index) internal pure returns (bytes memory) {
        uint256 start = ArtTables.start(index);
        bytes[] memory pieces = new bytes[](ArtTables.start(index + 1) - start);
        for (uint256 i = 0; i < pieces.length; ++i) {
            pieces[i] = book.phrases[uint8(book.texts[start + i])];
        }
        return Bytes.concat(pieces);
    }
}
