// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Prices} from "../interfaces/IArena.sol";
import {IArenaErrors as Errors} from "../interfaces/IArenaErrors.sol";
import {IArenaEvents as Events} from "../interfaces/IArenaEvents.sol";
import {IReferee} from "../interfaces/IReferee.sol";
import {Pricing} from "./Pricing.sol";
import {Queue} from "./Queue.sol";
import {Account, LeagueState, State} from "./State.sol";

/// @notice Who may keep, what may be entered, and at what price.
/// @dev It is seldom called, so it is linked, and takes none of the Arena's bytes.
library Admin {
    uint256 private constant MAX_SQUAD_SIZE = 8;

    function admitKeeper(State storage state, address keeper) public {
        Account storage account = state.accounts[keeper];
        if (account.number == 0) {
            require(state.keeperCount < type(uint16).max, Errors.TooManyKeepers());
            account.number = ++state.keeperCount;
            state.keeperAt[account.number] = keeper;
        }
        account.admitted = true;
        emit Events.KeeperAdmitted(keeper);
    }

    function addLeague(State storage state, IReferee referee, uint256 notice) public returns (uint8 league) {
        league = state.leagueCount;
        require(league < type(uint8).max, Errors.TooManyLeagues());
        require(address(referee).code.length != 0, Errors.InvalidReferee(address(referee)));
        (uint8 squadSize, uint16 tacticsCount) = (referee.squadSize(), referee.tacticsCount());
        bool playable = squadSize != 0 && squadSize <= MAX_SQUAD_SIZE && tacticsCount != 0;
        require(playable, Errors.InvalidReferee(address(referee)));

        state.leagueCount = league + 1;
        LeagueState storage added = state.leagues[league];
        (added.referee, added.squadSize, added.tacticsCount) = (referee, squadSize, tacticsCount);
        added.opensAt = uint40(block.timestamp + notice);
        _copyEntryTerms(state, added);
        emit Events.LeagueAdded(league, referee, referee.rules(), squadSize, added.opensAt);
    }

    function closeLeague(State storage state, uint8 league) public {
        Queue.requireNotClosed(state, league);
        state.leagues[league].closed = true;
        _copyEntryTerms(state, state.leagues[league]);
        emit Events.LeagueClosed(league);
    }

    function setPaused(State storage state, bool paused) public {
        if (paused) {
            require(!state.paused, Errors.EnforcedPause());
            emit Events.Paused(msg.sender);
        } else {
            require(state.paused, Errors.ExpectedPause());
            state.resumedAt = uint40(block.timestamp);
            emit Events.Unpaused(msg.sender);
        }
        state.paused = paused;
        _copyEntryTermsToAll(state);
    }

    function announcePrices(State storage state, Prices calldata prices, uint256 notice, uint256 slash) public {
        Pricing.set(state, prices, block.timestamp + notice, slash);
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
        league.running = !league.closed && !state.paused;
        league.olderFee = Pricing.inForce(state).entryFee;
        (league.newestFeeFrom, league.newestFee) = (state.newestPrices.from, state.newestPrices.entryFee);
    }
}
