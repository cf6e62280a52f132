// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {Rounds} from "../beacon/Rounds.sol";
import {CupProgress, CupStatus, ICups} from "../interfaces/ICups.sol";
import {BattleInputs} from "../interfaces/IReferee.sol";
import {Draw} from "../rules/Draw.sol";
import {Lineup} from "../types/Lineup.sol";
import {Verdict} from "../types/Verdict.sol";
import {Cup} from "./Cup.sol";
import {Field, Fight, Knockout} from "./Knockout.sol";
import {Payouts} from "./Payouts.sol";
import {Schedule} from "./Schedule.sol";
import {cupIn, Setup, State} from "./State.sol";

/// @notice From lineups to a champion.
library Judging {
    using Knockout for Field;
    using Knockout for Fight;

    function draw(State storage state, Setup memory setup, uint32 cupId) internal {
        Cup storage cup = cupIn(state, CupStatus.Open, cupId);
        require(cup.hasOpeningEnded(), ICups.OpeningNotEnded(cupId));

        CupProgress storage progress = cup.progress;
        uint64 legal = progress.legal;
        bool hasFights = legal != 0 && legal & (legal - 1) != 0;
        (progress.status, progress.drawn) = (CupStatus.Drawn, true);
        if (hasFights) progress.seedRound = Schedule.seedRound(setup, cupId, progress.openingEndsAt);
        emit ICups.CupDrawn(cupId, progress.seedRound);
        Payouts.payCaller(state, cupId, progress.entryCount * Payouts.smallShare(setup));

        if (legal == 0) Payouts.refundAll(state, setup, cupId);
        else if (!hasFights) Payouts.crown(state, setup, cupId, uint8(Math.log2(legal)));
    }

    function judge(State storage state, Setup memory setup, uint32 cupId, bytes memory signature, uint8 upTo) internal {
        Cup storage cup = cupIn(state, CupStatus.Drawn, cupId);
        CupProgress storage progress = cup.progress;
        require(upTo > progress.judged, ICups.AlreadyJudged(cupId, progress.judged));

        bytes32 randomness = setup.beacon.record(progress.seedRound, signature);
        Field memory field = _fieldAfter(cupId, cup, randomness, progress.judged);
        // A fight earns the shares of those whom it puts out. The champion's pays for recording the round.
        uint256 shares = field.fought == 0 ? 1 : 0;
        while (field.fought < upTo && !field.isDecided()) {
            (uint8 index, Fight memory fight) = (field.fought, field.nextFight());
            (Verdict verdict, ) = state.leagues[cup.terms.league].referee.replay(_inputsOf(state, cup, fight));
            progress.verdicts |= uint128(Verdict.unwrap(verdict)) << (3 * index);
            shares += fight.size - 1;
            uint8 winner = field.advance(fight, verdict);
            emit ICups.CupFightJudged(cupId, index, randomness, verdict, winner);
        }
        progress.judged = field.fought;
        Payouts.payCaller(state, cupId, shares * Payouts.judgingShare(setup));

        if (field.isDecided()) Payouts.crown(state, setup, cupId, field.line[field.head]);
    }

    function fightOf(
        State storage state,
        Setup memory setup,
        uint32 cupId,
        uint8 fight
    ) internal view returns (uint8[4] memory, BattleInputs memory) {
        Cup storage cup = state.cups[cupId];
        bytes32 randomness = setup.beacon.randomnessOf(cup.progress.seedRound);
        uint256 known = cup.progress.judged + (cup.progress.status == CupStatus.Drawn ? 1 : 0);
        require(fight < known && randomness != 0, ICups.NoSuchFight(cupId, fight));
        Fight memory found = _fieldAfter(cupId, cup, randomness, fight).nextFight();
        return (found.entries, _inputsOf(state, cup, found));
    }

    /// @dev The bracket is not stored. It follows from the seed and the verdicts, in 42 steps at most.
    function _fieldAfter(
        uint32 cupId,
        Cup storage cup,
        bytes32 randomness,
        uint256 fights
    ) private view returns (Field memory field) {
        field = Knockout.shuffle(Rounds.seedOf(randomness, address(this), cupId), cup.progress.legal);
        while (field.fought < fights) field.advance(field.nextFight(), cup.verdictOf(field.fought));
    }

    function _inputsOf(
        State storage state,
        Cup storage cup,
        Fight memory fight
    ) private view returns (BattleInputs memory inputs) {
        (inputs.seed, inputs.startedAt) = (fight.seed, cup.terms.closesAt);
        uint256 squadSize = state.leagues[cup.terms.league].squadSize;
        for (uint256 place = 0; place < inputs.entrants.length; ++place) {
            Lineup lineup = cup.lineupOf(fight.entries[place]);
            inputs.entrants[place] = fight.entrantAt(place, lineup, squadSize, inputs.startedAt);
        }
        Draw.addLots(inputs.entrants, fight.seed);
    }
}
