// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

// JSON is full of double quotes.
/* solhint-disable quotes */

import {Base64} from "@openzeppelin/contracts/utils/Base64.sol";
import {Bytes} from "@openzeppelin/contracts/utils/Bytes.sol";
import {Strings} from "@openzeppelin/contracts/utils/Strings.sol";
import {ArtTables} from "../generated/ArtTables.sol";
import {Tables} from "../generated/Tables.sol";
import {IArtwork} from "../interfaces/IArtwork.sol";
import {Bot} from "../types/Bot.sol";
import {Genes} from "../types/Genes.sol";
import {Phrasebook, PhrasebookLib} from "./Phrasebook.sol";

/// @notice A bot's metadata and picture, wholly on-chain. The pieces come from `packages/art`, which the page draws too.
contract Artwork is IArtwork {
    /// @inheritdoc IArtwork
    function tokenURI(uint256 id, Bot bot) external pure returns (string memory) {
        Phrasebook memory book = PhrasebookLib.open();
        bytes memory json = abi.encodePacked(
            '{"name":"Bot #',
            Strings.toString(id),
            '","description":"A Botarena fighter, drawn from the seven modules that it was born with.",',
            '"image":"data:image/svg+xml;base64,',
            Base64.encode(_picture(book, bot.genes())),
            '","attributes":[',
            _modules(book, bot.genes()),
            _figures(bot),
            "]}"
        );
        return string.concat("data:application/json;base64,", Base64.encode(json));
    }

    function _picture(Phrasebook memory book, Genes genes) private pure returns (bytes memory) {
        bytes[] memory layers = new bytes[](ArtTables.LAYERS);
        for (uint256 layer = 0; layer < ArtTables.LAYERS; ++layer) {
            layers[layer] = book.text(ArtTables.firstOption(layer) + _choose(ArtTables.chooser(layer), genes));
        }
        return Bytes.concat(layers);
    }

    /// @dev Which option of a layer these genes take.
    function _choose(uint256 chooser, Genes genes) private pure returns (uint256) {
        if (chooser < Tables.SLOTS) return genes.variant(chooser);
        if (chooser == ArtTables.BY_GENERATION) return genes.generation();
        if (chooser == ArtTables.BY_HAS_UNIQUE && genes.uniqueCount() != 0) return 1;
        return 0;
    }

    function _modules(Phrasebook memory book, Genes genes) private pure returns (bytes memory attributes) {
        for (uint256 slot = 0; slot < Tables.SLOTS; ++slot) {
            attributes = bytes.concat(
                attributes,
                '{"trait_type":"',
                book.text(ArtTables.FIRST_SLOT_NAME + slot),
                '","value":"',
                book.text(ArtTables.FIRST_MODULE_NAME + genes.module(slot)),
                '"},'
            );
        }
    }

    function _figures(Bot bot) private pure returns (bytes memory) {
        Genes genes = bot.genes();
        bytes[] memory figures = new bytes[](6);
        figures[0] = _figure("", "number", "Generation", genes.generation());
        figures[1] = _figure(",", "number", "Power", genes.power());
        figures[2] = _figure(",", "number", "Unique modules", genes.uniqueCount());
        figures[3] = _figure(",", "number", "Wins", bot.wins());
        figures[4] = _figure(",", "number", "Losses", bot.losses());
        figures[5] = _figure(",", "date", "Born", bot.bornAt());
        return Bytes.concat(figures);
    }

    function _figure(
        string memory separator,
        string memory display,
        string memory name,
        uint256 value
    ) private pure returns (bytes memory) {
        return
            abi.encodePacked(
                separator,
                '{"display_type":"',
                display,
                '","trait_type":"',
                name,
                '","value":',
                Strings.toString(value),
                "}"
            );
    }
}
