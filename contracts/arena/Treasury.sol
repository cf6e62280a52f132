// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IArena} from "../interfaces/IArena.sol";
import {Terms} from "./Terms.sol";
import {Totals} from "./Totals.sol";

/// @notice Money that is owed. It is always pulled, so that no receiver can block anybody else.
abstract contract Treasury is Totals, Terms {
    mapping(address account => uint256) public creditOf;

    /// @inheritdoc IArena
    function withdraw(address payable to) external {
        uint256 amount = creditOf[msg.sender];
        require(amount != 0, NothingToWithdraw(msg.sender));
        creditOf[msg.sender] = 0;
        emit CreditWithdrawn(msg.sender, to, amount);
        _send(to, amount);
    }

    /// @inheritdoc IArena
    function withdrawEarnings(address payable to) external onlyOwner {
        uint256 amount = earnings;
        require(amount != 0, NothingToWithdraw(address(this)));
        earnings = 0;
        emit EarningsWithdrawn(to, amount);
        _send(to, amount);
    }

    /// @dev Shares out the fees of one battle that the caller settled.
    function _splitFees(address starter) internal {
        // These sums are bounded by the balance, and the constructor keeps the share below four fees.
        unchecked {
            uint256 forStarting = starter == msg.sender ? 0 : _keeperShare / 2;
            if (forStarting != 0) creditOf[starter] += forStarting;
            creditOf[msg.sender] += _keeperShare - forStarting;
            earnings += uint152(TICKETS_A_BATTLE * _entryFee - _keeperShare);
        }
    }

    function _send(address payable to, uint256 amount) internal {
        require(to != address(0), PaymentRefused(to));
        (bool success, ) = to.call{value: amount}("");
        require(success, PaymentRefused(to));
    }

    function _requirePayment(uint256 due) internal view {
        require(msg.value == due, WrongPayment(msg.value, due));
    }
}
