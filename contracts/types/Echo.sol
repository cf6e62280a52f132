// SPDX-License-Identifier: MIT
// solhint-disable one-contract-per-file
pragma solidity ^0.8.28;

/// @notice What an echo battle's word holds in place of four tickets. Genes and births stay in the bots' own words.
/// @dev From the lowest bit:
///
///     ticket    32  the id of the center
///     heat       4  the center's
///     tactics   16
///     poolSize  32  how many echoes its pool held when it started
///     stamp     56  while it is open, a digest of that pool; once it has a result, the time of the result
type Echo is uint256;

/// @notice The other bots of an echo's squad: up to seven times an id of 32 bits and a heat of 4, the first lowest.
type Wings is uint256;

using EchoLib for Echo global;
using WingsLib for Wings global;

library EchoLib {
    uint256 private constant HEAT = 32;
    uint256 private constant TACTICS = 36;
    uint256 private constant POOL_SIZE = 52;
    uint256 private constant STAMP = 84;

    function pack(uint32 ticket_, uint256 heat_, uint16 tactics_, uint32 poolSize_) internal pure returns (Echo) {
        return
            Echo.wrap(ticket_ | (heat_ << HEAT) | (uint256(tactics_) << TACTICS) | (uint256(poolSize_) << POOL_SIZE));
    }

    function withStamp(Echo echo, uint56 stamp) internal pure returns (Echo) {
        return Echo.wrap((Echo.unwrap(echo) & ((1 << STAMP) - 1)) | (uint256(stamp) << STAMP));
    }

    function ticket(Echo echo) internal pure returns (uint32) {
        return uint32(Echo.unwrap(echo));
    }

    function heat(Echo echo) internal pure returns (uint8) {
        return uint8((Echo.unwrap(echo) >> HEAT) & 0xf);
    }

    function tactics(Echo echo) internal pure returns (uint16) {
        return uint16(Echo.unwrap(echo) >> TACTICS);
    }

    function poolSize(Echo echo) internal pure returns (uint32) {
        return uint32(Echo.unwrap(echo) >> POOL_SIZE);
    }

    /// @notice Only for a battle that has a result.
    function settledAt(Echo echo) internal pure returns (uint40) {
        return uint40(Echo.unwrap(echo) >> STAMP);
    }
}

library WingsLib {
    uint256 private constant WIDTH = 36;

    function withWing(Wings wings, uint256 index, uint32 id, uint256 heat) internal pure returns (Wings) {
        return Wings.wrap(Wings.unwrap(wings) | ((id | (heat << 32)) << (index * WIDTH)));
    }

    function count(Wings wings) internal pure returns (uint256 found) {
        while (Wings.unwrap(wings) >> (found * WIDTH) != 0) ++found;
    }

    function wing(Wings wings, uint256 index) internal pure returns (uint32 id, uint8 heat) {
        uint256 bits = Wings.unwrap(wings) >> (index * WIDTH);
        return (uint32(bits), uint8((bits >> 32) & 0xf));
    }
}
