// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IArena, League} from "../interfaces/IArena.sol";
import {IReferee} from "../interfaces/IReferee.sol";
import {Terms} from "./Terms.sol";
import {Totals} from "./Totals.sol";

/// @notice The append-only list of leagues, and whether they take entries.
abstract contract Leagues is Totals, Terms {
    uint256 private constant MAX_SQUAD_SIZE = 8;

    uint8 public leagueCount;
    mapping(uint256 league => League) internal _leagues;

    /// @inheritdoc IArena
    function addLeague(IReferee referee) external onlyOwner returns (uint8 league) {
        league = leagueCount;
        require(league < type(uint8).max, TooManyLeagues());
        require(address(referee).code.length != 0, InvalidReferee(address(referee)));
        (uint8 squadSize, uint16 tacticsCount) = (referee.squadSize(), referee.tacticsCount());
        require(squadSize != 0 && squadSize <= MAX_SQUAD_SIZE && tacticsCount != 0, InvalidReferee(address(referee)));

        leagueCount = league + 1;
        _leagues[league] = League(referee, squadSize, tacticsCount, true, !paused());
        emit LeagueAdded(league, referee, referee.rules(), squadSize);
    }

    /// @inheritdoc IArena
    function closeLeague(uint8 league) external onlyOwner {
        _requireOpen(league);
        _leagues[league].open = false;
        _leagues[league].takesEntries = false;
        emit LeagueClosed(league);
    }

    /// @inheritdoc IArena
    function pause() external onlyOwner {
        _pause();
        _setTakesEntries(false);
    }

    /// @inheritdoc IArena
    function unpause() external onlyOwner {
        _unpause();
        _setTakesEntries(true);
    }

    /// @inheritdoc IArena
    function leagueOf(uint8 league) external view returns (League memory) {
        require(league < leagueCount, UnknownLeague(league));
        return _leagues[league];
    }

    function _requireEntryFits(uint8 league, uint256 squadSize, uint16 tactics) internal view {
        League storage rules = _leagues[league];
        (bool takesEntries, uint8 required, uint16 tacticsCount) = (
            rules.takesEntries,
            rules.squadSize,
            rules.tacticsCount
        );
        if (!takesEntries) {
            _requireOpen(league);
            revert EnforcedPause();
        }
        require(squadSize == required, WrongSquadSize(squadSize, required));
        require(tactics < tacticsCount, InvalidTactics(tactics, tacticsCount));
    }

    function _setTakesEntries(bool unlessClosed) private {
        for (uint256 league = 0; league < leagueCount; ++league) {
            _leagues[league].takesEntries = unlessClosed && _leagues[league].open;
        }
    }

    function _requireOpen(uint8 league) private view {
        require(league < leagueCount, UnknownLeague(league));
        require(_leagues[league].open, LeagueIsClosed(league));
    }
}
