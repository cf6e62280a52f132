// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

interface IPaymentErrors {
    error WrongPayment(uint256 paid, uint256 due);
    error PaymentRefused(address to);
    error NothingToWithdraw(address account);
}
