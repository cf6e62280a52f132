// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";
import {IArenaErrors as Errors} from "../interfaces/IArenaErrors.sol";
import {IArenaEvents as Events} from "../interfaces/IArenaEvents.sol";
import {Battle} from "../types/Battle.sol";
import {Pricing} from "./Pricing.sol";
import {PriceList, State, TICKETS_A_BATTLE} from "./State.sol";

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

    /// @notice Shares out what the tickets of one battle paid. The caller settled it.
    function splitFees(State storage state, Battle battle, address starter) internal {
        (uint256 fees, uint256 share) = (0, 0);
        // These sums are bounded by the balance, and `Pricing` keeps every share below four fees.
        unchecked {
            for (uint256 place = battle.ticketCount(); place != 0;) {
                PriceList storage paid = Pricing.paidBy(state, battle.ticket(--place));
                (uint256 fee, uint256 keeperShare) = (paid.entryFee, paid.keeperShare);
                (fees, share) = (fees + fee, share + keeperShare);
            }
            share /= TICKETS_A_BATTLE;
            uint256 forStarting = starter == msg.sender ? 0 : share / 2;
            if (forStarting != 0) state.credit[starter] += forStarting;
            state.credit[msg.sender] += share - forStarting;
            earn(state, fees - share);
        }
    }

    function earn(State storage state, uint256 amount) internal {
        state.earnings = SafeCast.toUint88(state.earnings + amount);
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
