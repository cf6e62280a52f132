// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Address} from "@openzeppelin/contracts/utils/Address.sol";

/// @notice A wallet that is code, with no ERC-721 hook. A test can make it refuse every call, or answer one with a call
/// of its own.
contract Puppet {
    bool private _refuses;
    address private _target;
    bytes private _answer;

    event Answered(bool success, bytes output);

    error Refused();

    receive() external payable {
        _react();
    }

    // solhint-disable-next-line no-complex-fallback
    fallback() external payable {
        _react();
    }

    function refuseEverything() external {
        _refuses = true;
    }

    function answerOnceWith(address target, bytes calldata answer) external {
        (_target, _answer) = (target, answer);
    }

    function execute(address target, bytes calldata data) external payable {
        Address.functionCallWithValue(target, data, msg.value);
    }

    function _react() private {
        require(!_refuses, Refused());
        address target = _target;
        if (target == address(0)) return;
        delete _target;
        // solhint-disable-next-line avoid-low-level-calls
        (bool success, bytes memory output) = target.call(_answer);
        emit Answered(success, output);
    }
}
