// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {Rounds} from "../beacon/Rounds.sol";
import {Keeper} from "../interfaces/IArena.sol";
import {CupProgress, CupStatus, ICups, RunningCup} from "../interfaces/ICups.sol";
import {Cup} from "./Cup.sol";
import {Setup, State} from "./State.sol";

/// @notice The rounds that a cup waits for, and the list that tells keepers which cups wait, and until when.
library Schedule {
    uint256 private constant GIVE_UP_AFTER = 30 days;

    function startRunning(State storage state, uint32 cupId) internal {
        state.cups[cupId].progress.runningPlace = uint32(state.running.length);
        state.running.push(cupId);
        ++state.changes;
    }

    function stopRunning(State storage state, Cup storage cup) internal {
        (uint32 place, uint32 last) = (cup.progress.runningPlace, state.running[state.running.length - 1]);
        (state.running[place], state.cups[last].progress.runningPlace) = (last, place);
        state.running.pop();
        ++state.changes;
    }

    function running(
        State storage state,
        Setup memory setup,
        uint256 cursor,
        uint256 limit
    ) internal view returns (RunningCup[] memory cups, uint256 next) {
        cups = new RunningCup[](Math.min(limit, Math.saturatingSub(state.running.length, cursor)));
        for (uint256 i = 0; i < cups.length; ++i) {
            uint32 cupId = state.running[cursor + i];
            cups[i] = RunningCup(cupId, uint40(_dueAt(setup, state.cups[cupId])));
        }
        return (cups, cursor + cups.length < state.running.length ? cursor + cups.length : 0);
    }

    /// @dev If the chain's clock lags, the round is out while entries can still change. A pot gets the longer margin.
    function timelockRound(Setup memory setup, Cup storage cup) internal view returns (uint64) {
        uint256 time = cup.terms.closesAt + setup.margin + (cup.holdsPot() ? setup.gracePeriod : 0);
        return Rounds.firstFrom(time, setup.genesisTime, setup.period);
    }

    /// @dev Keepers hold back when the chain's clock lags, and a stranger need not, so a stranger's round lies further on.
    function seedRound(Setup memory setup, uint32 cupId, uint256 openingEndedAt) internal view returns (uint64) {
        Keeper memory caller = setup.arena.keeperOf(msg.sender);
        uint256 grace = caller.admitted && caller.bond >= setup.bond ? 0 : setup.gracePeriod;
        require(block.timestamp >= openingEndedAt + grace, ICups.DrawReserved(cupId, openingEndedAt + grace));
        return Rounds.firstFrom(block.timestamp + setup.margin + grace, setup.genesisTime, setup.period);
    }

    /// @notice The cup waits for a round that is 30 days overdue, and not on record.
    function isStranded(Setup memory setup, Cup storage cup) internal view returns (bool) {
        CupProgress storage progress = cup.progress;
        // Once opening has its time, and until the draw, the cup waits for no round.
        if (progress.status == CupStatus.Open && progress.openingEndsAt != 0) return false;
        uint64 round = progress.status == CupStatus.Drawn ? progress.seedRound : timelockRound(setup, cup);
        return block.timestamp >= _timeOf(setup, round) + GIVE_UP_AFTER && setup.beacon.randomnessOf(round) == 0;
    }

    function _dueAt(Setup memory setup, Cup storage cup) private view returns (uint256) {
        if (cup.progress.status == CupStatus.Drawn) return _timeOf(setup, cup.progress.seedRound);
        uint256 unlocksAt = _timeOf(setup, timelockRound(setup, cup));
        return cup.progress.openingEndsAt == 0 ? unlocksAt : Math.min(unlocksAt, cup.progress.openingEndsAt);
    }

    function _timeOf(Setup memory setup, uint64 round) private pure returns (uint256) {
        return setup.genesisTime + (round - 1) * setup.period;
    }
}
