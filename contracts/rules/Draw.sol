// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {Tables} from "../generated/Tables.sol";
import {Entrant, Fighter} from "../interfaces/IReferee.sol";
import {Genes} from "../types/Genes.sol";
import {Birth} from "./Birth.sol";

/// @notice Whom a ticket meets in an echo battle. Its rivals are numbered 1 to 3.
library Draw {
    /// @dev A level bout goes to the higher id, so the newest bot would win every one against a pool that it mirrors.
    /// Half of the rivals therefore count as newborn: an echo's center has this bit set in its id.
    uint32 private constant NEWBORN = 1 << 31;

    function classOf(Genes[] memory squad) internal pure returns (uint8) {
        (uint256 totalPower, bool startersAlone) = (0, true);
        // A squad has at most eight bots, of Power 160 at most.
        unchecked {
            for (uint256 place = 0; place < squad.length; ++place) {
                Genes genes = squad[place];
                (totalPower, startersAlone) = (totalPower + genes.power(), startersAlone && isStarter(genes));
            }
        }
        return uint8(startersAlone ? Tables.STARTER_CLASS : Birth.generationAtMost(totalPower, squad.length));
    }

    function isStarter(Genes genes) internal pure returns (bool) {
        // Of the variants 0 to 5, only the unique one has bits 0 and 2 both set. So all seven slots are tested at once.
        uint256 variants = Genes.unwrap(genes) >> 4;
        return genes.generation() == Tables.STARTER_GENERATION && variants & (variants >> 2) & 0x1111111 == 0;
    }

    /// @return place Where in the pool the rival is looked for. From `poolSize` on, the place is empty.
    /// @return newborn Whether the rival counts as younger than every real bot.
    function placeOf(
        bytes32 seed,
        uint256 rival,
        uint256 poolSize,
        uint256 poolFloor
    ) internal pure returns (uint256 place, bool newborn) {
        (uint256 digits, uint256 places) = (uint256(_hashOf(seed, rival)), Math.max(poolSize, poolFloor));
        return (digits % places, (digits / places) % 2 == 1);
    }

    /// @notice Each wild bot is the peer of the ticket's bot in its place, so the two entrants are of one class.
    function wild(
        bytes32 seed,
        uint256 rival,
        bool newborn,
        Entrant memory ticket,
        uint256 tacticsCount
    ) internal pure returns (Entrant memory entrant) {
        entrant = Entrant(new Fighter[](ticket.squad.length), uint16(Tables.WILD_TACTICS % tacticsCount));
        uint32 id = newborn ? type(uint32).max : 0;
        for (uint256 place = 0; place < entrant.squad.length; ++place) {
            Fighter memory peer = ticket.squad[place];
            uint256 digits = uint256(_hashOf(_hashOf(seed, rival), place));
            (Genes genes, ) = isStarter(peer.genes) ? Birth.takeCommonModules(digits) : Birth.takeRewardModules(digits);
            entrant.squad[place] = Fighter(id, genes.withGeneration(peer.genes.generation()), peer.bornAt, 0);
        }
    }

    /// @notice Makes a rival of an echo. It does not age, so its births move on by the time since its own battle.
    function revive(Entrant memory echo, uint40 elapsed, bool newborn) internal pure returns (Entrant memory) {
        for (uint256 place = 0; place < echo.squad.length; ++place) echo.squad[place].bornAt += elapsed;
        if (newborn) echo.squad[0].id |= NEWBORN;
        return echo;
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
