// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {BattleInputs, Bout, IReferee} from "../interfaces/IReferee.sol";
import {Verdict} from "../types/Verdict.sol";

/// @notice What a careless or dishonest admin could add: a Referee of any shape, whose verdict can be changed.
contract RogueReferee is IReferee {
    uint8 public immutable squadSize;
    uint16 public immutable tacticsCount;
    Verdict private _verdict;

    constructor(uint8 squadSize_, uint16 tacticsCount_) {
        (squadSize, tacticsCount) = (squadSize_, tacticsCount_);
    }

    function decree(Verdict verdict) external {
        _verdict = verdict;
    }

    function replay(BattleInputs calldata) external view returns (Verdict verdict, Bout[3] memory bouts) {
        return (_verdict, bouts);
    }

    function rules() external pure returns (string memory) {
        return "rogue/1";
    }
}
