// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {League} from "../interfaces/IArena.sol";
import {IArenaErrors as Errors} from "../interfaces/IArenaErrors.sol";
import {IArenaEvents as Events} from "../interfaces/IArenaEvents.sol";
import {IReferee} from "../interfaces/IReferee.sol";
import {State} from "./State.sol";

/// @notice The append-only list of leagues, and whether they take entries. Its public functions are linked.
library Leagues {
    uint256 private constant MAX_SQUAD_SIZE = 8;

    function add(State storage state, IReferee referee) public returns (uint8 league) {
        league = state.leagueCount;
        require(league < type(uint8).max, Errors.TooManyLeagues());
        require(address(referee).code.length != 0, Errors.InvalidReferee(address(referee)));
        (uint8 squadSize, uint16 tacticsCount) = (referee.squadSize(), referee.tacticsCount());
        bool playable = squadSize != 0 && squadSize <= MAX_SQUAD_SIZE && tacticsCount != 0;
        require(playable, Errors.InvalidReferee(address(referee)));

        state.leagueCount = league + 1;
        state.leagues[league] = League(referee, squadSize, tacticsCount, true, !state.paused);
        emit Events.LeagueAdded(league, referee, referee.rules(), squadSize);
    }

    function close(State storage state, uint8 league) public {
        _requireOpen(state, league);
        state.leagues[league].open = false;
        state.leagues[league].takesEntries = false;
        emit Events.LeagueClosed(league);
    }

    function setPaused(State storage state, bool paused) public {
        if (paused) {
            require(!state.paused, Errors.EnforcedPause());
            emit Events.Paused(msg.sender);
        } else {
            require(state.paused, Errors.ExpectedPause());
            emit Events.Unpaused(msg.sender);
        }
        state.paused = paused;
        for (uint256 league = 0; league < state.leagueCount; ++league) {
            state.leagues[league].takesEntries = !paused && state.leagues[league].open;
        }
    }

    function requireEntryFits(State storage state, uint8 league, uint256 squadSize, uint16 tactics) internal view {
        League storage rules = state.leagues[league];
        (bool takesEntries, uint8 size, uint16 tacticsCount) = (
            rules.takesEntries,
            rules.squadSize,
            rules.tacticsCount
        );
        if (!takesEntries) {
            _requireOpen(state, league);
            revert Errors.EnforcedPause();
        }
        require(squadSize == size, Errors.WrongSquadSize(squadSize, size));
        require(tactics < tacticsCount, Errors.InvalidTactics(tactics, tacticsCount));
    }

    function _requireOpen(State storage state, uint8 league) private view {
        require(league < state.leagueCount, Errors.UnknownLeague(league));
        require(state.leagues[league].open, Errors.LeagueIsClosed(league));
    }
}
