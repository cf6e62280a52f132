// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @notice Randomness from a drand chain of the scheme `bls-unchained-g1-rfc9380`, such as quicknet.
interface IBeacon {
    /// @param signature In drand's compressed form, whose SHA-256 is the randomness.
    event RoundRecorded(uint64 indexed round, bytes32 randomness, bytes signature);

    error InvalidPublicKey();
    error InvalidPeriod();
    /// @notice The signature is not 96 bytes, or not a point of the group G1, or the point at infinity.
    error MalformedSignature(uint64 round);
    /// @notice The signature is a point of G1, but not this key's signature of this round.
    error WrongSignature(uint64 round);

    /// @notice Verifies a round and keeps its randomness. A round that is already known costs one read.
    /// @param signature The uncompressed point: x then y, 48 bytes each.
    function record(uint64 round, bytes calldata signature) external returns (bytes32 randomness);

    /// @notice Zero until the round is recorded.
    function randomnessOf(uint64 round) external view returns (bytes32);

    /// @notice The first round that is published at or after this time.
    function roundAt(uint256 time) external view returns (uint64);

    /// @notice The hash that names the drand chain on its relays.
    function chainHash() external view returns (bytes32);

    function genesisTime() external view returns (uint256);

    function period() external view returns (uint256);

    /// @notice A point of G2, encoded as EIP-2537 does.
    function publicKey() external view returns (bytes memory);
}
