// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {ExtraParameters, IArena, League} from "../interfaces/IArena.sol";
import {Entrant, Fighter} from "../interfaces/IReferee.sol";
import {Replays} from "../Replays.sol";
import {Battle, BattleLib} from "../types/Battle.sol";
import {Bot, BotLib} from "../types/Bot.sol";
import {Echo, EchoLib, Wings} from "../types/Echo.sol";

/// @notice The views that `Replays` reads, over any ticket and a pool of any size, for the differential tests.
contract StandInArena {
    struct Played {
        Entrant ticket;
        uint40 startedAt;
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
        Entrant[4] entrants;
        uint32[3] origins;
    }

    /// @dev As `types/Battle.sol` documents it.
    uint256 private constant STARTED_AT = 148;

    mapping(uint256 id => Bot) public botOf;
    mapping(uint256 battleId => Battle) private _battles;
    mapping(uint256 battleId => Wings) private _wings;
    mapping(uint8 league => mapping(uint8 poolClass => uint256)) private _echoCount;
    mapping(uint8 league => League) private _leagues;
    ExtraParameters private _extras;

    /// @notice To be called, not sent, so that each scene meets empty storage.
    function draws(Scene calldata scene, bytes32[] calldata seeds) external returns (Drawn[] memory drawn) {
        for (uint256 i = 0; i < scene.battles.length; ++i) _store(i + 1, scene.battles[i], scene);
        _echoCount[scene.league][scene.poolClass] = scene.battles.length - 1;
        (_leagues[scene.league].tacticsCount, _extras.poolFloor) = (scene.tacticsCount, scene.poolFloor);

        drawn = new Drawn[](seeds.length);
        for (uint256 i = 0; i < seeds.length; ++i) drawn[i] = this.draw(uint32(scene.battles.length), seeds[i]);
    }

    /// @dev A call of its own, so that each draw begins with empty memory.
    function draw(uint32 battleId, bytes32 seed) external view returns (Drawn memory drawn) {
        (drawn.entrants, drawn.origins) = Replays.draw(IArena(address(this)), battleId, seed);
    }

    function wordsOf(uint32 battleId) external view returns (Battle, Wings) {
        return (_battles[battleId], _wings[battleId]);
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

    function _store(uint256 battleId, Played calldata played, Scene calldata scene) private {
        Fighter[] calldata squad = played.ticket.squad;
        for (uint256 place = 0; place < squad.length; ++place) {
            Fighter calldata bot = squad[place];
            botOf[bot.id] = BotLib.born(bot.genes, bot.bornAt);
            if (place != 0) _wings[battleId] = _wings[battleId].withWing(place - 1, bot.id, bot.heat);
        }
        Echo echo = EchoLib.pack(squad[0].id, squad[0].heat, played.ticket.tactics, scene.poolSize);
        Battle startedNow = BattleLib.againstEchoes(echo.withStamp(type(uint56).max), scene.league, 0, false);
        uint256 otherStart = uint256(startedNow.startedAt() ^ played.startedAt) << STARTED_AT;
        _battles[battleId] = Battle.wrap(Battle.unwrap(startedNow) ^ otherStart);
    }
}
