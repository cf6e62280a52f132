// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {FINGERPRINTS_KEPT, State} from "./State.sol";

/// @notice A running hash of the inputs of every battle that has started. A reorg can give a battle's id to other
/// fighters while an honest result waits to be mined. So a keeper names the fingerprint that it read, and its results
/// count only on a chain that had it.
/// @dev Each batch of starts makes a new one, whose lowest digit says where it is kept. The last few are accepted, so
/// other keepers' batches do not spoil one that is on its way. No block hash is needed, which Arbitrum does not give
/// to contracts as others do, and which would expire while a transaction waits.
library Fingerprints {
    /// @notice Fills every place, so that no batch pays for an empty word.
    function prepare(State storage state) internal {
        for (uint256 place = 0; place < FINGERPRINTS_KEPT; ++place) advance(state, keccak256(abi.encode(place)));
    }

    /// @param digest A hash of the newest fingerprint, and of the battles that have started since.
    function advance(State storage state, bytes32 digest) internal {
        // A place is one digit, and is put in after the digest's own has been taken out.
        unchecked {
            uint256 place = (state.newestFingerprint + 1) % FINGERPRINTS_KEPT;
            state.newestFingerprint = uint8(place);
            state.fingerprints[place] = bytes32(uint256(digest) - (uint256(digest) % FINGERPRINTS_KEPT) + place);
        }
    }

    function newest(State storage state) internal view returns (bytes32) {
        return state.fingerprints[state.newestFingerprint];
    }

    function isRecent(State storage state, bytes32 fingerprint) internal view returns (bool) {
        return state.fingerprints[uint256(fingerprint) % FINGERPRINTS_KEPT] == fingerprint;
    }
}
