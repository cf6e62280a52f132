// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {Tables} from "../generated/Tables.sol";
import {Entrant, Fighter} from "../interfaces/IReferee.sol";
import {Genes} from "../types/Genes.sol";
import {Birth} from "./Birth.sol";

/// @notice Whom a ticket meets in an echo battle. Its rivals are numbered 1 to 3.
library Draw {
    function classOf(Genes[] memory squad) internal pure returns (uint8) {
        (uint256 totalPower, bool startersAlone) = (0, true);
        for (uint256 place = 0; place < squad.length; ++place) {
            totalPower += squad[place].power();
            startersAlone = startersAlone && isStarter(squad[place]);
        }
        return uint8(startersAlone ? Tables.STARTER_CLASS : Birth.generationAtMost(totalPower, squad.length));
    }

    function isStarter(Genes genes) internal pure returns (bool) {
        return genes.generation() == Tables.STARTER_GENERATION && genes.uniqueCount() == 0;
    }

    /// @return place Where in the pool the rival is looked for. From `poolSize` on, the place is empty.
    /// @return wildId The id of its bots if it turns out wild: below or above every real one, for the rule on ties.
    function placeOf(
        bytes32 seed,
        uint256 rival,
        uint256 poolSize,
        uint256 poolFloor
    ) internal pure returns (uint256 place, uint32 wildId) {
        (uint256 digits, uint256 places) = (uint256(_hashOf(seed, rival)), Math.max(poolSize, poolFloor));
        return (digits % places, (digits / places) % 2 == 0 ? 0 : type(uint32).max);
    }

    /// @notice Each wild bot is the peer of the ticket's bot in its place, so the two entrants are of one class.
    function wild(
        bytes32 seed,
        uint256 rival,
        uint32 id,
        Entrant memory ticket,
        uint256 tacticsCount
    ) internal pure returns (Entrant memory entrant) {
        entrant = Entrant(new Fighter[](ticket.squad.length), uint16(Tables.WILD_TACTICS % tacticsCount));
        for (uint256 place = 0; place < entrant.squad.length; ++place) {
            Fighter memory peer = ticket.squad[place];
            uint256 digits = uint256(_hashOf(_hashOf(seed, rival), place));
            (Genes genes, ) = isStarter(peer.genes) ? Birth.takeCommonModules(digits) : Birth.takeRewardModules(digits);
            entrant.squad[place] = Fighter(id, genes.withGeneration(peer.genes.generation()), peer.bornAt, 0);
        }
    }

    /// @notice An echo does not age, so its births move on by the time since its own battle.
    function keepAge(Entrant memory echo, uint40 elapsed) internal pure {
        for (uint256 place = 0; place < echo.squad.length; ++place) echo.squad[place].bornAt += elapsed;
    }

    function sharesBot(Entrant memory a, Entrant memory b) internal pure returns (bool) {
        for (uint256 i = 0; i < a.squad.length; ++i) {
            for (uint256 j = 0; j < b.squad.length; ++j) {
                if (a.squad[i].id == b.squad[j].id) return true;
            }
        }
        return false;
    }

    function _hashOf(bytes32 key, uint256 number) private pure returns (bytes32) {
        return keccak256(abi.encode(key, number));
    }
}
