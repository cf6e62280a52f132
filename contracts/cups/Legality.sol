// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IERC721Errors} from "@openzeppelin/contracts/interfaces/draft-IERC6093.sol";
import {IERC721} from "@openzeppelin/contracts/token/ERC721/IERC721.sol";
import {LowLevelCall} from "@openzeppelin/contracts/utils/LowLevelCall.sol";
import {IArena} from "../interfaces/IArena.sol";
import {CupFormat, CupLeague, Opening} from "../interfaces/ICups.sol";
import {Melting} from "../rules/Melting.sol";
import {Bot} from "../types/Bot.sol";
import {Genes} from "../types/Genes.sol";
import {Fault, Lineup, LineupLib} from "../types/Lineup.sol";
import {Cup} from "./Cup.sol";
import {Setup} from "./State.sol";

/// @notice All that one cup's entries are held against.
struct EntryRules {
    CupFormat format;
    uint256 generation;
    uint256 squadSize;
    uint256 tacticsCount;
    IArena arena;
    IERC721 bots;
    uint256 lastBot;
    /// With own bots, the ids in the entries that are legal so far. Zeros follow them.
    uint256[] fielded;
    uint256 fieldedCount;
}

/// @notice Turns an opening into a lineup. A Referee validates nothing, and illegal genes would win every fight or make
/// it panic, so everything is checked here. No opening reverts: an illegal one gets its fault.
library Legality {
    function rulesOf(
        Setup memory setup,
        Cup storage cup,
        CupLeague storage league
    ) internal view returns (EntryRules memory rules) {
        (rules.format, rules.generation) = (cup.terms.format, cup.terms.generation);
        (rules.squadSize, rules.tacticsCount) = (league.squadSize, league.tacticsCount);
        if (rules.format == CupFormat.OpenDesign) return rules;

        (rules.arena, rules.bots, rules.lastBot) = (setup.arena, setup.bots, cup.progress.lastBot);
        rules.fielded = new uint256[](cup.progress.entryCount * rules.squadSize);
        for (uint256 entry = 0; cup.progress.legal >> entry != 0; ++entry) {
            if (cup.isLegal(entry)) field(rules, cup.lineupOf(entry));
        }
    }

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
            // Own bots too: an arena of version 2 takes its predecessor's word for their genes.
            if (!lineup.genes(place).isLegal()) lineup = lineup.withFault(Fault.Build);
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
        bool legal = genes.generation() == rules.generation && genes.uniqueCount() <= Melting.MAX_UNIQUE_MODULES;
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

        // Only the part that `lifeAlone` keeps is the same in every version of the Arena.
        Bot bot = rules.arena.botOf(id);
        Fault fault = Fault.None;
        if (_holderOf(rules.bots, id) != entrant) fault = Fault.NotOwner;
        else if (_isDisputableReward(bot)) fault = Fault.DisputableBot;
        else if (lineup.hasBot(id) || _isFielded(rules, id)) fault = Fault.RepeatedBot;
        return lineup.withBot(place, bot.genes(), id).withFault(fault);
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
    function _isDisputableReward(Bot bot) private view returns (bool) {
        return bot.rung() == 0 && block.timestamp < bot.finalAt();
    }

    function _isFielded(EntryRules memory rules, uint256 id) private pure returns (bool) {
        (uint256[] memory fielded, uint256 count) = (rules.fielded, rules.fieldedCount);
        for (uint256 i = 0; i < count; ++i) {
            if (fielded[i] == id) return true;
        }
        return false;
    }
}
