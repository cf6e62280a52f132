// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";
import {IArenaEvents as Events} from "../interfaces/IArenaEvents.sol";
import {IPaymentErrors as Errors} from "../interfaces/IPaymentErrors.sol";
import {Payments} from "../Payments.sol";
import {State} from "./State.sol";

/// @notice Money that is owed. It is always pulled, so that no receiver can block anybody else.
library Treasury {
    function withdrawCredit(State storage state, address payable to) internal {
        uint256 amount = state.accounts[msg.sender].credit;
        require(amount != 0, Errors.NothingToWithdraw(msg.sender));
        state.accounts[msg.sender].credit = 0;
        emit Events.CreditWithdrawn(msg.sender, to, amount);
        pay(state, to, amount);
    }

    function withdrawEarnings(State storage state, address payable to) internal {
        uint256 amount = state.earnings;
        require(amount != 0, Errors.NothingToWithdraw(address(this)));
        state.earnings = 0;
        emit Events.EarningsWithdrawn(to, amount);
        pay(state, to, amount);
    }

    function credit(State storage state, address account, uint256 amount) internal {
        state.accounts[account].credit = SafeCast.toUint96(state.accounts[account].credit + amount);
    }

    function earn(State storage state, uint256 amount) internal {
        state.earnings = SafeCast.toUint88(state.earnings + amount);
    }

    /// @notice The only way in which ether leaves the arena.
    function pay(State storage state, address payable to, uint256 amount) internal {
        ++state.changes;
        Payments.pay(to, amount);
    }
}
