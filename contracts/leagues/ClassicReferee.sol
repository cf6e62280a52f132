// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {SignedMath} from "@openzeppelin/contracts/utils/math/SignedMath.sol";
import {Tables} from "../generated/Tables.sol";
import {BattleInputs, Entrant, IReferee} from "../interfaces/IReferee.sol";
import {Genes} from "../types/Genes.sol";
import {Referee} from "./Referee.sol";

/// @notice Classic: one bot, modules against modules. A side's score is the armor that it has left.
contract ClassicReferee is Referee {
    /// @inheritdoc IReferee
    function rules() external pure returns (string memory) {
        return "classic/1";
    }

    /// @inheritdoc IReferee
    function squadSize() external pure returns (uint8) {
        return 1;
    }

    /// @inheritdoc IReferee
    function tacticsCount() external pure returns (uint16) {
        return 1;
    }

    function _fight(
        BattleInputs calldata,
        uint256 index,
        Entrant calldata a,
        Entrant calldata b,
        int256[2] memory carried
    ) internal pure override returns (int256[2] memory) {
        uint256 armorA = _openingArmor(index, carried[0]);
        uint256 armorB = _openingArmor(index, carried[1]);
        uint256 damageA = _blowDamage(a.squad[0].genes, b.squad[0].genes);
        uint256 damageB = _blowDamage(b.squad[0].genes, a.squad[0].genes);
        uint256 rounds = Math.min(Math.ceilDiv(armorA, damageB), Math.ceilDiv(armorB, damageA));
        return [int256(armorA) - int256(rounds * damageB), int256(armorB) - int256(rounds * damageA)];
    }

    /// @dev A semifinalist that won while falling goes on with 1 armor.
    function _openingArmor(uint256 index, int256 carried) private pure returns (uint256) {
        return index == FINAL ? uint256(SignedMath.max(carried, 1)) : Tables.ARMOR;
    }

    function _blowDamage(Genes mine, Genes yours) private pure returns (uint256) {
        uint256 counters = 0;
        for (uint256 slot = 0; slot < Tables.SLOTS; ++slot) {
            uint256 antagonists = Tables.antagonists(mine.module(slot));
            for (uint256 target = 0; target < Tables.SLOTS; ++target) {
                counters += (antagonists >> yours.module(target)) & 1;
            }
        }
        return mine.power() * (1 + 2 * counters);
    }
}
