// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @notice Players' nicknames. It has no admin and knows no arena, so one serves an arena and all its successors.
interface INames {
    /// @param name Empty if the account gave its name up.
    event Named(address indexed account, string name);

    error InvalidName(string name);
    error NameTaken(string name, address holder);

    /// @notice Takes a name in place of the caller's last, which is then free. An empty one only gives that up.
    /// @param name From 3 to 20 of A to Z, a to z, 0 to 9, `_` and `-`, beginning with a letter, and unique whatever its
    /// case, with I, L and 1 counted as one sign, and O and 0 as one. It may not hold `0x`, or begin with `Ox`, before
    /// four hex digits, or signs that count as one.
    function setName(string calldata name) external;

    /// @notice Empty for an account that has none.
    function namesOf(address[] calldata accounts) external view returns (string[] memory);

    /// @notice Whatever their case. Zero for a name that nobody has, even if somebody has its look-alike.
    function holdersOf(string[] calldata names) external view returns (address[] memory);
}
