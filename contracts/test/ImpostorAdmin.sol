// SPDX-License-Identifier: MIT
// solhint-disable one-contract-per-file
pragma solidity 0.8.39;

import {Ownable2Step} from "@openzeppelin/contracts/access/Ownable2Step.sol";
import {Address} from "@openzeppelin/contracts/utils/Address.sol";
import {Create2} from "@openzeppelin/contracts/utils/Create2.sol";
import {IArena} from "../interfaces/IArena.sol";
import {IReferee} from "../interfaces/IReferee.sol";

/// @notice An admin that lists a league with a stub, and later puts other code at the stub's address.
contract ImpostorAdmin {
    /// @notice What the next `Shell` becomes.
    bytes public runtimeCode;

    /// @dev The stub can be destroyed only in the transaction that made it (EIP-6780).
    function listStub(address arena, uint8 squadSize, uint16 tacticsCount) external {
        StubReferee stub = StubReferee(place(type(StubReferee).runtimeCode));
        stub.claim(squadSize, tacticsCount);
        Ownable2Step(arena).acceptOwnership();
        IArena(arena).addLeague(IReferee(address(stub)));
        stub.destroy();
    }

    /// @notice Deploys any code, always at the same address.
    function place(bytes memory code) public returns (address) {
        runtimeCode = code;
        return Create2.deploy(0, 0, type(Shell).creationCode);
    }
}

/// @notice Its creation code, and so its address, does not depend on the code that it leaves behind.
contract Shell {
    constructor() {
        bytes memory code = ImpostorAdmin(msg.sender).runtimeCode();
        // solhint-disable-next-line no-inline-assembly
        assembly ("memory-safe") {
            return(add(code, 32), mload(code))
        }
    }
}

contract StubReferee {
    uint8 public squadSize;
    uint16 public tacticsCount;

    function claim(uint8 squadSize_, uint16 tacticsCount_) external {
        (squadSize, tacticsCount) = (squadSize_, tacticsCount_);
    }

    /// @dev Runs the code CALLER SELFDESTRUCT as its own. Written in Solidity, that would put a warning in every build.
    function destroy() external {
        Address.functionDelegateCall(Create2.deploy(0, 0, hex"6133ff5f526002601ef3"), "");
    }

    function rules() external pure returns (string memory) {
        return "gauntlet/2";
    }
}
