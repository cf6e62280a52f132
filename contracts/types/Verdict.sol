// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @notice A battle's result in three bits: bit n is the side (0 or 1) that won bout n. Bouts 0 and 1 are the
/// semifinals. Every value from 0 to 7 is a bracket that could have happened.
type Verdict is uint8;

using VerdictLib for Verdict global;
using {verdictsEqual as ==} for Verdict global;

function verdictsEqual(Verdict a, Verdict b) pure returns (bool) {
    return Verdict.unwrap(a) == Verdict.unwrap(b);
}

library VerdictLib {
    function pack(uint256 first, uint256 second, uint256 last) internal pure returns (Verdict) {
        return Verdict.wrap(uint8(first | (second << 1) | (last << 2)));
    }

    function isValid(Verdict verdict) internal pure returns (bool) {
        return Verdict.unwrap(verdict) < 8;
    }

    function winner(Verdict verdict, uint256 bout) internal pure returns (uint256 side) {
        return (uint256(Verdict.unwrap(verdict)) >> bout) & 1;
    }
}
