// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IBeacon} from "../interfaces/IBeacon.sol";
import {Bls} from "./Bls.sol";
import {Rounds} from "./Rounds.sol";

contract Beacon is IBeacon {
    uint256 private constant SIGNATURE_LENGTH = 96;

    /// @inheritdoc IBeacon
    bytes32 public immutable chainHash;
    /// @inheritdoc IBeacon
    uint256 public immutable genesisTime;
    /// @inheritdoc IBeacon
    uint256 public immutable period;

    // The key's eight words live in the code: from storage they would cost 17,000 gas a round.
    bytes32 private immutable _key0;
    bytes32 private immutable _key1;
    bytes32 private immutable _key2;
    bytes32 private immutable _key3;
    bytes32 private immutable _key4;
    bytes32 private immutable _key5;
    bytes32 private immutable _key6;
    bytes32 private immutable _key7;

    /// @inheritdoc IBeacon
    mapping(uint64 round => bytes32) public randomnessOf;

    constructor(bytes32 chainHash_, bytes memory publicKey_, uint256 genesisTime_, uint256 period_) {
        require(Bls.isPublicKey(publicKey_), InvalidPublicKey());
        require(period_ != 0, InvalidPeriod());
        (chainHash, genesisTime, period) = (chainHash_, genesisTime_, period_);
        bytes32[8] memory key = abi.decode(publicKey_, (bytes32[8]));
        (_key0, _key1, _key2, _key3) = (key[0], key[1], key[2], key[3]);
        (_key4, _key5, _key6, _key7) = (key[4], key[5], key[6], key[7]);
    }

    /// @inheritdoc IBeacon
    function record(uint64 round, bytes calldata signature) external returns (bytes32 randomness) {
        randomness = randomnessOf[round];
        if (randomness != 0) return randomness;

        require(signature.length == SIGNATURE_LENGTH && !_isInfinity(signature), MalformedSignature(round));
        (bool wellFormed, bool valid) = Bls.verify(signature, sha256(abi.encodePacked(round)), publicKey());
        require(wellFormed, MalformedSignature(round));
        require(valid, WrongSignature(round));

        bytes memory compressed = Bls.compress(signature);
        randomness = sha256(compressed);
        randomnessOf[round] = randomness;
        emit RoundRecorded(round, randomness, compressed);
    }

    /// @inheritdoc IBeacon
    function roundAt(uint256 time) external view returns (uint64) {
        return Rounds.firstFrom(time, genesisTime, period);
    }

    /// @inheritdoc IBeacon
    function publicKey() public view returns (bytes memory) {
        return abi.encode(_key0, _key1, _key2, _key3, _key4, _key5, _key6, _key7);
    }

    function _isInfinity(bytes calldata point) private pure returns (bool) {
        return bytes32(point[:32]) | bytes32(point[32:64]) | bytes32(point[64:]) == 0;
    }
}
