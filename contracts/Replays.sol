// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IArena} from "./interfaces/IArena.sol";
import {BattleInputs, Entrant, Fighter} from "./interfaces/IReferee.sol";
import {Draw} from "./rules/Draw.sol";
import {Battle} from "./types/Battle.sol";
import {Bot} from "./types/Bot.sol";
import {Wings} from "./types/Echo.sol";
import {Genes} from "./types/Genes.sol";
import {Verdict} from "./types/Verdict.sol";

/// @notice Puts a battle's inputs together from the arena's views, so that a dispute and the Lens share this code.
/// @dev A live battle's are there until its window closes, and an echo battle's for ever.
library Replays {
    /// @dev All that the draw of one rival depends on.
    struct Setup {
        IArena arena;
        Battle battle;
        Entrant ticket;
        bytes32 seed;
        uint8 class;
        uint256 poolFloor;
        uint256 tacticsCount;
    }

    /// @notice What the league's Referee says of the battle under this seed.
    function verdictOf(IArena arena, uint32 battleId, bytes32 seed) internal view returns (Verdict verdict) {
        (Battle battle, ) = arena.wordsOf(battleId);
        BattleInputs memory inputs;
        (inputs.seed, inputs.startedAt) = (seed, battle.startedAt());
        if (battle.isEcho()) (inputs.entrants, ) = draw(arena, battleId, seed);
        else for (uint256 place = 0; place < 4; ++place) inputs.entrants[place] = arena.entrantOf(battle.ticket(place));
        (verdict, ) = arena.leagueOf(battle.league()).referee.replay(inputs);
    }

    /// @return entrants The ticket of an echo battle, and then its three rivals.
    /// @return origins The battle that each rival came from, or 0 for a wild one.
    function draw(
        IArena arena,
        uint32 battleId,
        bytes32 seed
    ) internal view returns (Entrant[4] memory entrants, uint32[3] memory origins) {
        (Battle battle, Entrant memory ticket) = echoOf(arena, battleId);
        Setup memory setup = Setup({
            arena: arena,
            battle: battle,
            ticket: ticket,
            seed: seed,
            class: _classOf(ticket),
            poolFloor: arena.extraParameters().poolFloor,
            tacticsCount: arena.leagueOf(battle.league()).tacticsCount
        });
        entrants[0] = ticket;
        for (uint256 rival = 1; rival < 4; ++rival) (entrants[rival], origins[rival - 1]) = _drawRival(setup, rival);
    }

    /// @notice An echo battle's word, and its ticket as it entered.
    function echoOf(IArena arena, uint32 battleId) internal view returns (Battle battle, Entrant memory entrant) {
        Wings wings;
        (battle, wings) = arena.wordsOf(battleId);
        entrant = Entrant(new Fighter[](wings.count() + 1), battle.echo().tactics());
        for (uint256 place = 0; place < entrant.squad.length; ++place) {
            (uint32 id, uint8 heat) = place == 0
                ? (battle.echo().ticket(), battle.echo().heat())
                : wings.wing(place - 1);
            Bot bot = arena.botOf(id);
            entrant.squad[place] = Fighter(id, bot.genes(), uint40(bot.bornAt()), heat);
        }
    }

    function _drawRival(Setup memory setup, uint256 rival) private view returns (Entrant memory, uint32 origin) {
        uint256 poolSize = setup.battle.echo().poolSize();
        (uint256 place, bool newborn) = Draw.placeOf(setup.seed, rival, poolSize, setup.poolFloor);
        if (place < poolSize) {
            origin = setup.arena.poolBattle(setup.battle.league(), setup.class, uint32(place));
            (Battle earlier, Entrant memory echo) = echoOf(setup.arena, origin);
            uint40 elapsed = setup.battle.startedAt() - earlier.startedAt();
            if (!Draw.sharesBot(echo, setup.ticket)) return (Draw.revive(echo, elapsed, newborn), origin);
        }
        return (Draw.wild(setup.seed, rival, newborn, setup.ticket, setup.tacticsCount), 0);
    }

    function _classOf(Entrant memory entrant) private pure returns (uint8) {
        Genes[] memory squad = new Genes[](entrant.squad.length);
        for (uint256 place = 0; place < squad.length; ++place) squad[place] = entrant.squad[place].genes;
        return Draw.classOf(squad);
    }
}
