// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IERC721Errors} from "@openzeppelin/contracts/interfaces/draft-IERC6093.sol";
import {IERC721} from "@openzeppelin/contracts/token/ERC721/IERC721.sol";
import {LowLevelCall} from "@openzeppelin/contracts/utils/LowLevelCall.sol";
import {Tables} from "../generated/Tables.sol";
import {CupFormat, Opening} from "../interfaces/ICups.sol";
import {Genes} from "../types/Genes.sol";
import {Fault, Lineup, LineupLib} from "../types/Lineup.sol";
import {IAnyArena} from "./IAnyArena.sol";

/// @notice All that one cup's entries are held against.
struct EntryRules {
    CupFormat format;
    uint256 generation;
    uint256 squadSize;
    uint256 tacticsCount;
    IAnyArena arena;
    IERC721 bots;
    uint256 lastBot;
    /// With own bots, the ids in the entries that are legal so far. Zeros follow them.
    uint256[] fielded;
    uint256 fieldedCount;
}

/// @notice Turns an opening into a lineup. A Referee validates nothing, and illegal genes would win every fight or make
/// it panic, so everything is checked here. No opening reverts: an illegal one gets its fault.
library Legality {
    uint256 private constant MAX_UNIQUE_MODULES = 2;
    uint256 private constant FINAL_AT = 108;
    uint256 private constant TIME_MASK = (1 << 36) - 1;
    uint256 private constant RUNG = 144;

    function lineupOf(
        EntryRules memory rules,
        address entrant,
        Opening calldata opening
    ) internal view returns (Lineup lineup) {
        lineup = LineupLib.empty(opening.tactics);
        if (opening.tactics >= rules.tacticsCount) lineup = lineup.withFault(Fault.Tactics);
        for (uint256 place = 0; place < rules.squadSize; ++place) {
            lineup =
                rules.format == CupFormat.OpenDesign
                    ? _withBuild(rules, lineup, place, Genes.wrap(opening.squad[place]))
                    : _withOwnBot(rules, lineup, place, opening.squad[place], entrant);
        }
    }

    /// @notice Notes that a legal lineup's bots are taken.
    function field(EntryRules memory rules, Lineup lineup) internal pure {
        for (uint256 place = 0; place < rules.squadSize; ++place)
            rules.fielded[rules.fieldedCount++] = lineup.botId(place);
    }

    function _withBuild(
        EntryRules memory rules,
        Lineup lineup,
        uint256 place,
        Genes genes
    ) private pure returns (Lineup) {
        bool legal = genes.generation() == rules.generation && genes.uniqueCount() <= MAX_UNIQUE_MODULES;
        for (uint256 slot = 0; slot < Tables.SLOTS; ++slot) {
            // Each slot but the last has a unique module.
            uint256 variants = slot < Tables.UNIQUE_MODULES ? Tables.VARIANTS_PER_SLOT : Tables.COMMON_VARIANTS;
            if (genes.variant(slot) >= variants) legal = false;
        }
        return lineup.withBot(place, genes, 0).withFault(legal ? Fault.None : Fault.Build);
    }

    function _withOwnBot(
        EntryRules memory rules,
        Lineup lineup,
        uint256 place,
        uint32 id,
        address entrant
    ) private view returns (Lineup) {
        // By id and not by birth: a bot that is brought over after the rivals are known keeps its old birth time.
        if (id == 0 || id > rules.lastBot) return lineup.withBot(place, Genes.wrap(0), id).withFault(Fault.UnbornBot);

        uint256 word = rules.arena.botOf(id);
        Fault fault = Fault.None;
        if (_holderOf(rules.bots, id) != entrant) fault = Fault.NotOwner;
        else if (_isDisputableReward(word)) fault = Fault.DisputableBot;
        else if (lineup.hasBot(id) || _isFielded(rules, id)) fault = Fault.RepeatedBot;
        return lineup.withBot(place, Genes.wrap(uint32(word)), id).withFault(fault);
    }

    /// @dev Zero for a bot that is gone. Any other failure is passed on, so that too little gas cannot put an entry out.
    function _holderOf(IERC721 bots, uint32 id) private view returns (address holder) {
        try bots.ownerOf(id) returns (address owner) {
            return owner;
        } catch (bytes memory reason) {
            if (bytes4(reason) != IERC721Errors.ERC721NonexistentToken.selector) LowLevelCall.bubbleRevert(reason);
        }
    }

    /// @dev A bot that never fought has rung 0, and then only the window of its birth can still be open.
    function _isDisputableReward(uint256 word) private view returns (bool) {
        return (word >> RUNG) & 0xf == 0 && block.timestamp < (word >> FINAL_AT) & TIME_MASK;
    }

    function _isFielded(EntryRules memory rules, uint256 id) private pure returns (bool) {
        (uint256[] memory fielded, uint256 count) = (rules.fielded, rules.fieldedCount);
        for (uint256 i = 0; i < count; ++i) {
            if (fielded[i] == id) return true;
        }
        return false;
    }
}
