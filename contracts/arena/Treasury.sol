// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IArenaErrors as Errors} from "../interfaces/IArenaErrors.sol";
import {IArenaEvents as Events} from "../interfaces/IArenaEvents.sol";
import {State, Terms, TICKETS_A_BATTLE} from "./State.sol";

/// @notice Money that is owed. It is always pulled, so that no receiver can block anybody else.
library Treasury {
    function withdrawCredit(State storage state, address payable to) internal {
        uint256 amount = state.credit[msg.sender];
        require(amount != 0, Errors.NothingToWithdraw(msg.sender));
        state.credit[msg.sender] = 0;
        emit Events.CreditWithdrawn(msg.sender, to, amount);
        pay(to, amount);
    }

    function withdrawEarnings(State storage state, address payable to) internal {
        uint256 amount = state.earnings;
        require(amount != 0, Errors.NothingToWithdraw(address(this)));
        state.earnings = 0;
        emit Events.EarningsWithdrawn(to, amount);
        pay(to, amount);
    }

    /// @notice Shares out the fees of one battle that the caller settled.
    function splitFees(State storage state, Terms memory terms, address starter) internal {
        // These sums are bounded by the balance, and the constructor keeps the share below four fees.
        unchecked {
            uint256 forStarting = starter == msg.sender ? 0 : terms.keeperShare / 2;
            if (forStarting != 0) state.credit[starter] += forStarting;
            state.credit[msg.sender] += terms.keeperShare - forStarting;
            state.earnings += uint152(TICKETS_A_BATTLE * terms.entryFee - terms.keeperShare);
        }
    }

    function pay(address payable to, uint256 amount) internal {
        require(to != address(0), Errors.PaymentRefused(to));
        (bool success, ) = to.call{value: amount}("");
        require(success, Errors.PaymentRefused(to));
    }

    function requirePayment(uint256 due) internal view {
        require(msg.value == due, Errors.WrongPayment(msg.value, due));
    }
}
