// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IPaymentErrors as Errors} from "./interfaces/IPaymentErrors.sol";

/// @notice How ether comes into the Arena and Cups, and how it leaves.
library Payments {
    function pay(address payable to, uint256 amount) internal {
        require(to != address(0), Errors.PaymentRefused(to));
        (bool success, ) = to.call{value: amount}("");
        require(success, Errors.PaymentRefused(to));
    }

    /// @notice More than is due is refused too, so that none is stuck.
    function expect(uint256 due) internal view {
        require(msg.value == due, Errors.WrongPayment(msg.value, due));
    }
}
