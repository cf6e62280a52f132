// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {CupFormat, CupStatus, ICups, Opening} from "../interfaces/ICups.sol";
import {Lineup} from "../types/Lineup.sol";
import {Cup} from "./Cup.sol";
import {EntryRules, Legality} from "./Legality.sol";
import {Payouts} from "./Payouts.sol";
import {Schedule} from "./Schedule.sol";
import {cupIn, Setup, State} from "./State.sol";

/// @notice From seals to lineups, and the time that entrants have for that.
library Unsealing {
    using Legality for EntryRules;

    function open(
        State storage state,
        Setup memory setup,
        uint32 cupId,
        bytes memory signature,
        Opening[] calldata openings
    ) internal {
        Cup storage cup = cupIn(state, CupStatus.Open, cupId);
        require(cup.isClosed(), ICups.EntriesNotClosed(cupId, cup.terms.closesAt));
        require(cup.progress.entryCount >= 2, ICups.TooFewEntries(cupId));
        require(!cup.hasOpeningEnded(), ICups.OpeningEnded(cupId));

        EntryRules memory rules = Legality.rulesOf(setup, cup, state.leagues[cup.terms.league]);
        uint256 count = 0;
        for (uint256 i = 0; i < openings.length; ++i) {
            if (cup.isOpened(openings[i].entry)) continue;
            _open(cupId, cup, rules, openings[i]);
            ++count;
        }

        if (cup.isAllOpened()) {
            _endAfter(state, cupId, 0);
        } else if (cup.progress.openingEndsAt == 0 && _findsRound(setup, cup, signature)) {
            // Not from the round's own time: if drand were down, whoever opened their own entry would take the pot.
            _endAfter(state, cupId, cup.holdsPot() ? setup.disputeWindow : setup.gracePeriod);
        }
        if (count != 0) Payouts.payCaller(state, cupId, count * Payouts.smallShare(setup));
    }

    function _open(uint32 cupId, Cup storage cup, EntryRules memory rules, Opening calldata opening) private {
        uint8 entry = opening.entry;
        require(entry < cup.progress.entryCount && cup.fits(cupId, opening), ICups.WrongOpening(cupId, entry));

        address entrant = cup.entries[entry].entrant;
        Lineup lineup = rules.lineupOf(entrant, opening);
        cup.words[entrant] = bytes32(Lineup.unwrap(lineup));
        cup.progress.opened |= uint64(1) << entry;
        if (lineup.isLegal()) {
            cup.progress.legal |= uint64(1) << entry;
            if (rules.format == CupFormat.OwnBots) rules.field(lineup);
        }
        emit ICups.CupEntryOpened(cupId, entrant, lineup);
    }

    function _endAfter(State storage state, uint32 cupId, uint256 delay) private {
        uint40 endsAt = uint40(block.timestamp + delay);
        state.cups[cupId].progress.openingEndsAt = endsAt;
        ++state.changes;
        emit ICups.CupOpeningTimed(cupId, endsAt);
    }

    /// @dev Whether the timelock's round is on record, once the signature is, if there is one.
    function _findsRound(Setup memory setup, Cup storage cup, bytes memory signature) private returns (bool) {
        uint64 round = Schedule.timelockRound(setup, cup);
        return (signature.length == 0 ? setup.beacon.randomnessOf(round) : setup.beacon.record(round, signature)) != 0;
    }
}
