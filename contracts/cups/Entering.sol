// SPDX-License-Identifier: MIT
// solhint-disable one-contract-per-file
pragma solidity 0.8.39;

import {Tables} from "../generated/Tables.sol";
import {CupFormat, CupLeague, CupStatus, CupTerms, ICups, SealedEntry} from "../interfaces/ICups.sol";
import {Payments} from "../Payments.sol";
import {Cup, MAX_PLACES, Place} from "./Cup.sol";
import {Schedule} from "./Schedule.sol";
import {cupIn, Setup, State} from "./State.sol";

interface IArbSys {
    function arbBlockNumber() external view returns (uint256);
}

/// @notice A cup until its entries close: its terms, and who has a place in it.
library Entering {
    uint256 private constant MAX_NOTICE = 14 days;
    uint256 private constant MAX_TITLE_BYTES = 64;
    uint256 private constant MAX_GUESTS = 128;
    uint256 private constant CIPHERTEXT_BYTES = 160;
    uint256 private constant MAX_RETRACTIONS = 3;
    /// @dev A precompile of Arbitrum's chains, where it has one byte of code. Elsewhere the address is empty.
    IArbSys private constant ARB_SYS = IArbSys(address(100));

    function host(
        State storage state,
        Setup memory setup,
        CupTerms calldata terms,
        SealedEntry calldata own
    ) internal returns (uint32 cupId) {
        require(!setup.arena.paused(), ICups.EnforcedPause());
        _requireValid(state, setup, terms);

        cupId = ++state.cupCount;
        Cup storage cup = state.cups[cupId];
        cup.terms = terms;
        (cup.progress.host, cup.progress.status) = (msg.sender, CupStatus.Open);
        emit ICups.CupHosted(cupId, msg.sender, terms, Schedule.timelockRound(setup, cup));

        uint256 due = terms.prize + (terms.hostPaysFees ? terms.places * setup.runningFee : 0);
        if (own.ciphertext.length != 0) due += _admit(state, setup, cupId, own);
        Payments.expect(due);
    }

    function enter(State storage state, Setup memory setup, uint32 cupId, SealedEntry calldata entry) internal {
        require(!setup.arena.paused(), ICups.EnforcedPause());
        Payments.expect(_admit(state, setup, cupId, entry));
    }

    function change(State storage state, Setup memory setup, uint32 cupId, SealedEntry calldata entry) internal {
        Cup storage cup = _takingEntries(state, cupId);
        _seal(setup, cupId, cup, _retract(cupId, cup), entry);
    }

    function leaveCup(State storage state, Setup memory setup, uint32 cupId, address payable refundTo) internal {
        Cup storage cup = _takingEntries(state, cupId);
        uint256 entry = _retract(cupId, cup);

        uint256 last = --cup.progress.entryCount;
        cup.entries[entry] = cup.entries[last];
        delete cup.entries[last];
        delete cup.words[msg.sender];
        if (last == 1) Schedule.stopRunning(state, cup);

        uint256 refund = _priceOfEntry(setup, cup);
        emit ICups.CupLeft(cupId, msg.sender, refund);
        if (refund != 0) Payments.pay(refundTo, refund);
    }

    /// @return due What the caller must now be made to pay.
    function _admit(
        State storage state,
        Setup memory setup,
        uint32 cupId,
        SealedEntry calldata entry
    ) private returns (uint256 due) {
        Cup storage cup = _takingEntries(state, cupId);
        require(cup.words[msg.sender] == 0, ICups.AlreadyInCup(cupId, msg.sender));
        require(cup.admitsCaller(cupId, entry.pass), ICups.NotInvited(cupId, msg.sender));
        uint256 place = cup.progress.entryCount++;
        if (place == 1) Schedule.startRunning(state, cupId);
        _seal(setup, cupId, cup, place, entry);
        return _priceOfEntry(setup, cup);
    }

    /// @dev A seal that another entry has is taken too: refusing it would let a front-runner keep an entrant out.
    function _seal(
        Setup memory setup,
        uint32 cupId,
        Cup storage cup,
        uint256 place,
        SealedEntry calldata entry
    ) private {
        require(entry.seal != 0 && entry.ciphertext.length == CIPHERTEXT_BYTES, ICups.MalformedSeal());
        uint64 round = Schedule.timelockRound(setup, cup);
        require(entry.round == round, ICups.WrongTimelockRound(entry.round, round));

        cup.entries[place] = Place(msg.sender, _blockNumber());
        cup.words[msg.sender] = entry.seal;
        if (cup.terms.format == CupFormat.OwnBots) cup.progress.lastBot = setup.arena.botCount();
        emit ICups.CupEntered(cupId, msg.sender, entry.seal, entry.ciphertext);
    }

    /// @dev Keepers find a ciphertext among its entrant's logs in its block. With no limit, an entrant could make those
    /// too many for a node to return, be the only one opened, and take the pot.
    /// @return entry The caller's, which is about to be changed or given up.
    function _retract(uint32 cupId, Cup storage cup) private returns (uint256 entry) {
        require(cup.words[msg.sender] != 0, ICups.NotInCup(cupId, msg.sender));
        require(++cup.retractions[msg.sender][_blockNumber()] <= MAX_RETRACTIONS, ICups.TooManyChanges());
        while (cup.entries[entry].entrant != msg.sender) ++entry;
    }

    function _requireValid(State storage state, Setup memory setup, CupTerms calldata terms) private view {
        (uint256 closesAt, uint256 guests) = (terms.closesAt, terms.guests.length);
        bool closesSoon = closesAt > block.timestamp && closesAt <= block.timestamp + MAX_NOTICE;
        require(closesSoon, ICups.InvalidCupTerm("closesAt"));
        require(terms.league < state.leagues.length, ICups.InvalidCupTerm("league"));
        require(terms.places >= 2 && terms.places <= MAX_PLACES, ICups.InvalidCupTerm("places"));
        require(terms.generation <= Tables.LAST_GENERATION, ICups.InvalidCupTerm("generation"));
        require(bytes(terms.title).length <= MAX_TITLE_BYTES, ICups.InvalidCupTerm("title"));
        require(guests != 1 && guests <= MAX_GUESTS, ICups.InvalidCupTerm("guests"));
        require(guests == 0 || terms.linkKey == address(0), ICups.InvalidCupTerm("linkKey"));
        require(setup.allowsStakes || terms.stake == 0, ICups.StakesForbidden());

        CupLeague storage league = state.leagues[terms.league];
        require(address(league.referee).codehash == league.codeHash, ICups.InvalidReferee(address(league.referee)));
    }

    function _takingEntries(State storage state, uint32 cupId) private view returns (Cup storage cup) {
        cup = cupIn(state, CupStatus.Open, cupId);
        require(!cup.isClosed(), ICups.EntriesClosed(cupId));
    }

    function _priceOfEntry(Setup memory setup, Cup storage cup) private view returns (uint256) {
        return cup.terms.stake + (cup.terms.hostPaysFees ? 0 : setup.runningFee);
    }

    /// @dev The number under which the chain's nodes list this block. On Arbitrum, `block.number` is the L1's.
    function _blockNumber() private view returns (uint64) {
        return uint64(address(ARB_SYS).code.length == 0 ? block.number : ARB_SYS.arbBlockNumber());
    }
}
