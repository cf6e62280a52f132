// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {CupProgress, CupStatus, ICups} from "../interfaces/ICups.sol";
import {IPaymentErrors} from "../interfaces/IPaymentErrors.sol";
import {Payments} from "../Payments.sol";
import {Cup} from "./Cup.sol";
import {Schedule} from "./Schedule.sol";
import {Setup, State} from "./State.sol";

/// @notice How a cup ends, and who is owed its money: pay for work, the pot and refunds. All of it is pulled.
library Payouts {
    function withdraw(State storage state, address payable to) internal {
        uint256 amount = state.credits[msg.sender];
        require(amount != 0, IPaymentErrors.NothingToWithdraw(msg.sender));
        state.credits[msg.sender] = 0;
        emit ICups.CupCreditWithdrawn(msg.sender, to, amount);
        Payments.pay(to, amount);
    }

    function callOff(State storage state, Setup memory setup, uint32 cupId) internal {
        Cup storage cup = state.cups[cupId];
        CupStatus status = cup.progress.status;
        require(status == CupStatus.Open || status == CupStatus.Drawn, ICups.WrongCupStatus(cupId, status));
        require(_mayCallOff(setup, cup), ICups.CannotCallOff(cupId));
        refundAll(state, setup, cupId);
    }

    /// @notice Ends a cup with no champion.
    function refundAll(State storage state, Setup memory setup, uint32 cupId) internal {
        Cup storage cup = state.cups[cupId];
        cup.progress.status = CupStatus.CalledOff;
        emit ICups.CupCalledOff(cupId);
        _end(state, setup, cupId, cup.terms.stake, cup.terms.prize);
    }

    function crown(State storage state, Setup memory setup, uint32 cupId, uint8 entry) internal {
        Cup storage cup = state.cups[cupId];
        address champion = cup.entries[entry].entrant;
        uint256 pot = cup.terms.prize + uint256(cup.terms.stake) * cup.progress.entryCount;
        (cup.progress.status, cup.progress.champion) = (CupStatus.Won, entry);
        emit ICups.CupWon(cupId, champion, pot);
        _credit(state, cupId, champion, pot);
        _end(state, setup, cupId, 0, 0);
    }

    function payCaller(State storage state, uint32 cupId, uint256 amount) internal {
        ++state.changes;
        _credit(state, cupId, msg.sender, amount);
    }

    /// @notice Of one fee: the pay for opening its entry, and again for the draw.
    function smallShare(Setup memory setup) internal pure returns (uint256) {
        return setup.runningFee / 8;
    }

    function judgingShare(Setup memory setup) internal pure returns (uint256) {
        return setup.runningFee - 2 * smallShare(setup);
    }

    /// @dev Gives back this much of each stake and of the prize, and every part of a fee that was not spent.
    function _end(State storage state, Setup memory setup, uint32 cupId, uint256 stake, uint256 prize) private {
        Cup storage cup = state.cups[cupId];
        CupProgress storage progress = cup.progress;
        progress.endedAt = uint40(block.timestamp);
        if (progress.entryCount >= 2) Schedule.stopRunning(state, cup);

        bool hostPaid = cup.terms.hostPaysFees;
        uint256 forHost = prize + (hostPaid ? (cup.terms.places - progress.entryCount) * setup.runningFee : 0);
        for (uint256 entry = 0; entry < progress.entryCount; ++entry) {
            uint256 unspent = setup.runningFee;
            if (cup.isOpened(entry)) unspent -= smallShare(setup);
            if (progress.drawn) unspent -= smallShare(setup);
            if (progress.judged != 0 && cup.isLegal(entry)) unspent -= judgingShare(setup);

            if (hostPaid) forHost += unspent;
            uint256 refund = hostPaid ? stake : stake + unspent;
            if (refund != 0) _credit(state, cupId, cup.entries[entry].entrant, refund);
        }
        _credit(state, cupId, progress.host, forHost);
    }

    function _credit(State storage state, uint32 cupId, address account, uint256 amount) private {
        if (amount == 0) return;
        state.credits[account] += amount;
        emit ICups.CupCredited(cupId, account, amount);
    }

    function _mayCallOff(Setup memory setup, Cup storage cup) private view returns (bool) {
        CupProgress storage progress = cup.progress;
        if (progress.entryCount >= 2) return Schedule.isStranded(setup, cup);
        bool nobodyElse = progress.entryCount == 0 || cup.entries[0].entrant == progress.host;
        return cup.isClosed() || (msg.sender == progress.host && nobodyElse);
    }
}
