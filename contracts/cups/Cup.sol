// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {ECDSA} from "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";
import {CupProgress, CupTerms, Opening} from "../interfaces/ICups.sol";
import {Lineup} from "../types/Lineup.sol";
import {Verdict} from "../types/Verdict.sol";

uint256 constant MAX_PLACES = 64;

struct Place {
    address entrant;
    uint64 sealedIn;
}

/// @notice All that is stored of one cup.
struct Cup {
    CupTerms terms;
    CupProgress progress;
    Place[MAX_PLACES] entries;
    /// An entrant's seal, until its `Lineup` takes the same word: a new one would cost 20,000 gas more.
    mapping(address entrant => bytes32) words;
    /// How often an entrant changed or left in a block.
    mapping(address entrant => mapping(uint64 blockNumber => uint256)) retractions;
}

using CupLib for Cup global;

/// @notice Questions about one cup. None changes it.
library CupLib {
    function isClosed(Cup storage cup) internal view returns (bool) {
        return block.timestamp >= cup.terms.closesAt || cup.progress.entryCount == cup.terms.places;
    }

    function holdsPot(Cup storage cup) internal view returns (bool) {
        return cup.terms.stake != 0 || cup.terms.prize != 0;
    }

    function isOpened(Cup storage cup, uint256 entry) internal view returns (bool) {
        return (cup.progress.opened >> entry) & 1 != 0;
    }

    function isLegal(Cup storage cup, uint256 entry) internal view returns (bool) {
        return (cup.progress.legal >> entry) & 1 != 0;
    }

    function isAllOpened(Cup storage cup) internal view returns (bool) {
        return cup.progress.opened == (uint256(1) << cup.progress.entryCount) - 1;
    }

    function hasOpeningEnded(Cup storage cup) internal view returns (bool) {
        return cup.progress.openingEndsAt != 0 && block.timestamp >= cup.progress.openingEndsAt;
    }

    function lineupOf(Cup storage cup, uint256 entry) internal view returns (Lineup) {
        return Lineup.wrap(uint256(cup.words[cup.entries[entry].entrant]));
    }

    function verdictOf(Cup storage cup, uint256 fight) internal view returns (Verdict) {
        return Verdict.wrap(uint8((cup.progress.verdicts >> (3 * fight)) & 7));
    }

    /// @dev A link's signature names the entrant, so whoever copies it from a transaction gains nothing.
    function admitsCaller(Cup storage cup, uint32 cupId, bytes calldata pass) internal view returns (bool) {
        address[] storage guests = cup.terms.guests;
        if (guests.length != 0) {
            return pass.length == 1 && uint8(pass[0]) < guests.length && guests[uint8(pass[0])] == msg.sender;
        }
        if (cup.terms.linkKey == address(0) || msg.sender == cup.progress.host) return true;
        bytes32 digest = keccak256(abi.encode(block.chainid, address(this), cupId, msg.sender));
        (address signer, , ) = ECDSA.tryRecoverCalldata(digest, pass);
        return signer == cup.terms.linkKey;
    }

    /// @dev A seal names its entrant, so a copy of another's can never be opened.
    function fits(Cup storage cup, uint32 cupId, Opening calldata opening) internal view returns (bool) {
        address entrant = cup.entries[opening.entry].entrant;
        bytes32 seal = cup.words[entrant];
        if (seal == _sealOf(cupId, entrant, opening)) return true;
        return entrant == cup.progress.host && seal == _sealOf(0, entrant, opening);
    }

    function _sealOf(uint32 cupId, address entrant, Opening calldata opening) private view returns (bytes32) {
        return
            keccak256(
                abi.encode(block.chainid, address(this), cupId, entrant, opening.squad, opening.tactics, opening.salt)
            );
    }
}
