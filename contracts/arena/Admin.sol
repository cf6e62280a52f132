// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Prices} from "../interfaces/IArena.sol";
import {IArenaErrors as Errors} from "../interfaces/IArenaErrors.sol";
import {IArenaEvents as Events} from "../interfaces/IArenaEvents.sol";
import {IReferee} from "../interfaces/IReferee.sol";
import {Pricing} from "./Pricing.sol";
import {Queue} from "./Queue.sol";
import {LeagueState, State} from "./State.sol";

/// @notice What may be entered, and at what price: the leagues, the pause and the announcing of prices.
/// @dev It is seldom called, so it is linked, and takes none of the Arena's bytes.
library Admin {
    uint256 private constant MAX_SQUAD_SIZE = 8;

    function addLeague(State storage state, IReferee referee) public returns (uint8 league) {
        league = state.leagueCount;
        require(league < type(uint8).max, Errors.TooManyLeagues());
        require(address(referee).code.length != 0, Errors.InvalidReferee(address(referee)));
        (uint8 squadSize, uint16 tacticsCount) = (referee.squadSize(), referee.tacticsCount());
        bool playable = squadSize != 0 && squadSize <= MAX_SQUAD_SIZE && tacticsCount != 0;
        require(playable, Errors.InvalidReferee(address(referee)));

        state.leagueCount = league + 1;
        LeagueState storage added = state.leagues[league];
        (added.referee, added.squadSize, added.tacticsCount, added.open) = (referee, squadSize, tacticsCount, true);
        _copyEntryTerms(state, added);
        emit Events.LeagueAdded(league, referee, referee.rules(), squadSize);
    }

    function closeLeague(State storage state, uint8 league) public {
        Queue.requireOpen(state, league);
        state.leagues[league].open = false;
        _copyEntryTerms(state, state.leagues[league]);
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
        _copyEntryTermsToAll(state);
    }

    function announcePrices(State storage state, Prices calldata prices, uint256 notice) public {
        Pricing.set(state, prices, block.timestamp + notice);
        _copyEntryTermsToAll(state);
        emit Events.PricesAnnounced(
            prices.entryFee,
            prices.starterPrice,
            prices.forgePrice,
            prices.keeperShare,
            state.newestPrices.from
        );
    }

    function _copyEntryTermsToAll(State storage state) private {
        for (uint256 league = 0; league < state.leagueCount; ++league) _copyEntryTerms(state, state.leagues[league]);
    }

    function _copyEntryTerms(State storage state, LeagueState storage league) private {
        league.takesEntries = league.open && !state.paused;
        league.olderFee = Pricing.inForce(state).entryFee;
        (league.newestFeeFrom, league.newestFee) = (state.newestPrices.from, state.newestPrices.entryFee);
    }
}
