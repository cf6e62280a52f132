// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {Tables} from "../generated/Tables.sol";
import {Entrant, Fighter} from "../interfaces/IReferee.sol";
import {Bot} from "../types/Bot.sol";
import {Genes} from "../types/Genes.sol";
import {Birth} from "./Birth.sol";
import {Bracket} from "./Bracket.sol";

/// @notice What the seed adds to a battle's tickets: the lots, and an echo battle's rivals, which are numbered 1 to 3.
library Draw {
    /// @notice A Referee gives a level bout to the higher id. So each entrant's lot goes above its center's own id.
    function addLots(Entrant[4] memory entrants, bytes32 seed) internal pure {
        for (uint256 place = 0; place < entrants.length; ++place) {
            entrants[place].squad[0].id += uint32(Bracket.entrantAt(_hashOf(seed, 0), place) * Tables.LOT_UNIT);
        }
    }

    /// @notice Starters alone are a class. Any other is a generation, and the steps by which a mixed squad exceeds it.
    function classOf(Bot[] memory squad) internal pure returns (uint8) {
        (uint256 totalPower, bool startersAlone) = (0, true);
        // A squad has at most eight bots, of Power 160 at most, and the generation's Power is at most their average.
        unchecked {
            for (uint256 place = 0; place < squad.length; ++place) {
                Genes genes = squad[place].genes();
                (totalPower, startersAlone) = (totalPower + genes.power(), startersAlone && isStarter(genes));
            }
            if (startersAlone) return uint8(Tables.STARTER_CLASS);
            uint256 generation = Birth.generationAtMost(totalPower, squad.length);
            uint256 steps = (totalPower / squad.length - Tables.power(generation)) / Tables.CLASS_WIDTH;
            return uint8(generation + Tables.CLASS_STEP * steps);
        }
    }

    function isStarter(Genes genes) internal pure returns (bool) {
        // Of the variants 0 to 5, only the unique one has bits 0 and 2 both set. So all seven slots are tested at once.
        uint256 variants = Genes.unwrap(genes) >> 4;
        return genes.generation() == Tables.STARTER_GENERATION && variants & (variants >> 2) & 0x1111111 == 0;
    }

    /// @notice Where in the pool a rival is looked for. From `poolSize` on, the place is empty.
    function placeOf(bytes32 seed, uint256 rival, uint256 poolSize, uint256 poolFloor) internal pure returns (uint256) {
        return uint256(_hashOf(seed, rival)) % Math.max(poolSize, poolFloor);
    }

    /// @notice Each wild bot is the peer of the ticket's bot in its place, so the two entrants are of one class.
    /// It is no token, and has the id 0.
    function wild(
        bytes32 seed,
        uint256 rival,
        Entrant memory ticket,
        uint256 tacticsCount
    ) internal pure returns (Entrant memory entrant) {
        entrant = Entrant(new Fighter[](ticket.squad.length), uint16(Tables.WILD_TACTICS % tacticsCount));
        for (uint256 place = 0; place < entrant.squad.length; ++place) {
            Fighter memory peer = ticket.squad[place];
            uint256 digits = uint256(_hashOf(_hashOf(seed, rival), place));
            (Genes genes, ) = isStarter(peer.genes) ? Birth.takeCommonModules(digits) : Birth.takeRewardModules(digits);
            entrant.squad[place] = Fighter(0, genes.withGeneration(peer.genes.generation()), peer.bornAt, 0);
        }
    }

    /// @notice Makes a rival of an echo. It does not age, so its births move from its own battle's time to this one's.
    function revive(Entrant memory echo, uint40 then, uint40 time) internal pure returns (Entrant memory) {
        for (uint256 place = 0; place < echo.squad.length; ++place) {
            // A predecessor can claim any birth, and no echo may make another player's battle unreadable.
            echo.squad[place].bornAt = uint40(Math.saturatingSub(echo.squad[place].bornAt + time, then));
        }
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
