// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

/// @notice BLS12-381 signatures on G1, through the precompiles of EIP-2537. A field element is padded to 64 bytes there.
library Bls {
    address private constant MODEXP = address(0x05);
    address private constant G1_ADD = address(0x0b);
    address private constant PAIRING_CHECK = address(0x0f);
    address private constant MAP_TO_G1 = address(0x10);

    /// @dev The domain separation tag, followed by its length, as RFC 9380 appends it.
    bytes private constant DST = "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_\x2b";

    /// @dev The field's order p, and (p - 1) / 2, each as its high 16 bytes and its low 32.
    uint256 private constant P_HIGH = 0x1a0111ea397fe69a4b1ba7b6434bacd7;
    uint256 private constant P_LOW = 0x64774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab;
    uint128 private constant HALF_HIGH = 0x0d0088f51cbff34d258dd3db21a5d66b;
    uint256 private constant HALF_LOW = 0xb23ba5c279c2895fb39869507b587b120f55ffff58a9ffffdcff7fffffffd555;

    bytes1 private constant COMPRESSED = 0x80;
    bytes1 private constant LARGER_Y = 0x20;

    bytes private constant NEGATED_G2_GENERATOR =
        hex"00000000000000000000000000000000024aa2b2f08f0a91260805272dc51051"
        hex"c6e47ad4fa403b02b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8"
        hex"0000000000000000000000000000000013e02b6052719f607dacd3a088274f65"
        hex"596bd0d09920b61ab5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e"
        hex"000000000000000000000000000000000d1b3cc2c7027888be51d9ef691d77bc"
        hex"b679afda66c73f17f9ee3837a55024f78c71363275a75d75d86bab79f74782aa"
        hex"0000000000000000000000000000000013fa4d4a0ad8b1ce186ed5061789213d"
        hex"993923066dddaf1040bc3ff59f825c78df74f2d75467e25e0f55f8a00fa030ed";

    /// @notice A precompile failed on valid input: this chain lacks EIP-2537, or the call ran out of gas.
    error PrecompileFailed(address precompile);

    /// @param signature 96 bytes: x, then y.
    /// @return wellFormed Whether the signature and the key are points of their groups, which the precompile checks.
    /// @return valid Whether e(signature, -generator) × e(hash of the message, key) is one.
    function verify(
        bytes calldata signature,
        bytes32 message,
        bytes memory publicKey
    ) internal view returns (bool wellFormed, bool valid) {
        bytes memory point = bytes.concat(bytes16(0), signature[:48], bytes16(0), signature[48:]);
        return _pairingCheck(bytes.concat(point, NEGATED_G2_GENERATOR, _hashToG1(message), publicKey));
    }

    /// @notice Whether this is a point of G2 other than the one at infinity, under which anything would verify.
    function isPublicKey(bytes memory publicKey) internal view returns (bool) {
        if (publicKey.length != 256) return false;
        (bool wellFormed, bool isOne) = _pairingCheck(bytes.concat(_hashToG1(0), publicKey));
        return wellFormed && !isOne;
    }

    /// @notice The 48-byte form of a verified point: x, with flags in its three spare bits.
    function compress(bytes calldata point) internal pure returns (bytes memory) {
        uint128 yHigh = uint128(bytes16(point[48:64]));
        bool largerY = yHigh > HALF_HIGH || (yHigh == HALF_HIGH && uint256(bytes32(point[64:])) > HALF_LOW);
        return bytes.concat(point[0] | COMPRESSED | (largerY ? LARGER_Y : bytes1(0)), point[1:48]);
    }

    /// @dev RFC 9380's hash_to_curve: expand_message_xmd to 128 bytes, two field elements, and the sum of their maps.
    function _hashToG1(bytes32 message) private view returns (bytes memory) {
        bytes32 b0 = sha256(abi.encodePacked(bytes32(0), bytes32(0), message, uint16(128), uint8(0), DST));
        bytes32 b1 = sha256(abi.encodePacked(b0, uint8(1), DST));
        bytes32 b2 = sha256(abi.encodePacked(b0 ^ b1, uint8(2), DST));
        bytes32 b3 = sha256(abi.encodePacked(b0 ^ b2, uint8(3), DST));
        bytes32 b4 = sha256(abi.encodePacked(b0 ^ b3, uint8(4), DST));
        return _call(G1_ADD, bytes.concat(_mapToG1(b1, b2), _mapToG1(b3, b4)));
    }

    function _mapToG1(bytes32 high, bytes32 low) private view returns (bytes memory) {
        // Raising to the first power reduces the 64 bytes modulo p.
        bytes memory element = _call(MODEXP, abi.encode(64, 32, 64, high, low, 1, P_HIGH, P_LOW));
        return _call(MAP_TO_G1, element);
    }

    function _pairingCheck(bytes memory pairs) private view returns (bool wellFormed, bool isOne) {
        bytes memory output;
        (wellFormed, output) = PAIRING_CHECK.staticcall(pairs);
        isOne = wellFormed && bytes32(output) == bytes32(uint256(1));
    }

    function _call(address precompile, bytes memory input) private view returns (bytes memory) {
        (bool success, bytes memory output) = precompile.staticcall(input);
        require(success && output.length != 0, PrecompileFailed(precompile));
        return output;
    }
}
