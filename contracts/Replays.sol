// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {BattleRecord, IArena} from "./interfaces/IArena.sol";
import {IArenaErrors as Errors} from "./interfaces/IArenaErrors.sol";
import {BattleInputs, Entrant, IReferee, REFEREE_GAS} from "./interfaces/IReferee.sol";
import {Draw} from "./rules/Draw.sol";
import {Verdict} from "./types/Verdict.sol";

/// @notice Puts a battle's inputs together from the arena's views, so that a dispute and the Lens share this code.
library Replays {
    /// @dev A call keeps a 64th of the gas back. The rest pays for the call itself, with room to spare.
    uint256 private constant GAS_TO_ASK = REFEREE_GAS + REFEREE_GAS / 63 + 20_000;

    /// @notice What the league's Referee says of the battle under this seed. It reverts if that is no verdict.
    function verdictOf(IArena arena, uint32 battleId, bytes32 seed) internal view returns (Verdict) {
        (bool valid, Verdict verdict) = _ask(arena, battleId, seed, 0);
        require(valid, Errors.NoVerdict(battleId));
        return verdict;
    }

    /// @notice Whether the Referee gives a verdict. It must get all of its gas, or the caller could starve it of one.
    function hasVerdict(IArena arena, uint32 battleId, bytes32 seed) internal view returns (bool valid) {
        (valid, ) = _ask(arena, battleId, seed, GAS_TO_ASK);
    }

    /// @return inputs The tickets that paid, then an echo battle's three rivals, each with its lot.
    /// @return origins The battle that each rival came from, or 0 for a wild one.
    function inputsOf(
        IArena arena,
        uint32 battleId,
        BattleRecord memory battle,
        bytes32 seed
    ) internal view returns (BattleInputs memory inputs, uint32[3] memory origins) {
        Entrant[] memory tickets;
        (tickets, inputs.startedAt) = arena.ticketsOf(battleId);
        require(tickets.length != 0, Errors.WrongBattleStatus(battleId, battle.status));
        inputs.seed = seed;
        for (uint256 place = 0; place < tickets.length; ++place) inputs.entrants[place] = tickets[place];
        if (tickets.length == 1) origins = _drawRivals(arena, battle, inputs);
        Draw.addLots(inputs.entrants, seed);
    }

    function _drawRivals(
        IArena arena,
        BattleRecord memory battle,
        BattleInputs memory inputs
    ) private view returns (uint32[3] memory origins) {
        uint256 poolFloor = arena.extraParameters().poolFloor;
        uint256 tacticsCount = arena.leagueOf(battle.league).tacticsCount;
        for (uint256 rival = 1; rival < inputs.entrants.length; ++rival) {
            uint256 place = Draw.placeOf(inputs.seed, rival, battle.poolSize, poolFloor);
            if (place < battle.poolSize) {
                uint32 origin = arena.poolBattle(battle.league, battle.poolClass, uint32(place));
                (Entrant[] memory echo, uint40 then) = arena.ticketsOf(origin);
                if (!Draw.sharesBot(echo[0], inputs.entrants[0])) {
                    (inputs.entrants[rival], origins[rival - 1]) = (
                        Draw.revive(echo[0], then, inputs.startedAt),
                        origin
                    );
                    continue;
                }
            }
            inputs.entrants[rival] = Draw.wild(inputs.seed, rival, inputs.entrants[0], tacticsCount);
        }
    }

    /// @dev A Referee may be any code, so its gas is capped, and only the first word of its answer is copied.
    function _ask(IArena arena, uint32 battleId, bytes32 seed, uint256 leastGas) private view returns (bool, Verdict) {
        BattleRecord memory battle = arena.battleOf(battleId);
        (BattleInputs memory inputs, ) = inputsOf(arena, battleId, battle, seed);
        IReferee referee = arena.leagueOf(battle.league).referee;
        bytes memory question = abi.encodeCall(IReferee.replay, (inputs));
        require(gasleft() >= leastGas, Errors.TooLittleGas(leastGas));

        (bool answered, uint256 answer) = (false, 0);
        // solhint-disable-next-line no-inline-assembly
        assembly ("memory-safe") {
            answered := staticcall(REFEREE_GAS, referee, add(question, 32), mload(question), 0, 32)
            answered := and(answered, gt(returndatasize(), 31))
            answer := mload(0)
        }
        Verdict verdict = Verdict.wrap(uint8(answer));
        return (answered && answer <= type(uint8).max && verdict.isValid(), verdict);
    }
}
