// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {BattleRecord, ExtraParameters, IArena, League} from "../interfaces/IArena.sol";
import {BattleInputs, Entrant} from "../interfaces/IReferee.sol";
import {Replays} from "../Replays.sol";

/// @notice The views that `Replays` reads, over any ticket and a pool of any size, for the differential tests.
contract StandInArena {
    struct Played {
        Entrant[] tickets;
        uint40 time;
    }

    /// @dev Battles are numbered from 1. The last is the one that draws, and the pool is the others over and over.
    struct Scene {
        Played[] battles;
        uint8 league;
        uint8 poolClass;
        uint16 tacticsCount;
        uint32 poolSize;
        uint32 poolFloor;
    }

    struct Drawn {
        BattleInputs inputs;
        uint32[3] origins;
    }

    /// @dev Each is a `Played`, encoded.
    mapping(uint256 battleId => bytes) private _played;
    mapping(uint8 league => mapping(uint8 poolClass => uint256)) private _echoCount;
    mapping(uint8 league => League) private _leagues;
    ExtraParameters private _extras;

    /// @notice To be called, not sent, so that each scene meets empty storage.
    function draws(Scene calldata scene, bytes32[] calldata seeds) external returns (Drawn[] memory drawn) {
        for (uint256 i = 0; i < scene.battles.length; ++i) _played[i + 1] = abi.encode(scene.battles[i]);
        _echoCount[scene.league][scene.poolClass] = scene.battles.length - 1;
        (_leagues[scene.league].tacticsCount, _extras.poolFloor) = (scene.tacticsCount, scene.poolFloor);

        BattleRecord memory battle;
        (battle.league, battle.poolClass, battle.poolSize) = (scene.league, scene.poolClass, scene.poolSize);
        drawn = new Drawn[](seeds.length);
        for (uint256 i = 0; i < seeds.length; ++i) drawn[i] = this.draw(uint32(scene.battles.length), battle, seeds[i]);
    }

    /// @dev A call of its own, so that each draw begins with empty memory.
    function draw(uint32 id, BattleRecord calldata battle, bytes32 seed) external view returns (Drawn memory drawn) {
        (drawn.inputs, drawn.origins) = Replays.inputsOf(IArena(address(this)), id, battle, seed);
    }

    function ticketsOf(uint32 battleId) external view returns (Entrant[] memory, uint40) {
        Played memory played = abi.decode(_played[battleId], (Played));
        return (played.tickets, played.time);
    }

    /// @dev It divides by zero if it is asked for another league or class than the scene's.
    function poolBattle(uint8 league, uint8 poolClass, uint32 place) external view returns (uint32) {
        return uint32(1 + (place % _echoCount[league][poolClass]));
    }

    function extraParameters() external view returns (ExtraParameters memory) {
        return _extras;
    }

    function leagueOf(uint8 league) external view returns (League memory) {
        return _leagues[league];
    }
}
