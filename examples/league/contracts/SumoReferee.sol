// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {BattleInputs, Entrant} from "botarena/contracts/interfaces/IReferee.sol";
import {Referee} from "botarena/contracts/leagues/Referee.sol";
import {Rolls, RollsLib} from "botarena/contracts/leagues/Rolls.sol";

/// @notice Sumo: five shoves each, and the greater sum wins. Tactics are a stance, and each stance beats the next.
contract SumoReferee is Referee {
    string public constant rules = "sumo/1";
    uint8 public constant squadSize = 1;
    uint16 public constant tacticsCount = 3;

    function _fight(
        BattleInputs calldata battle,
        uint256 index,
        Entrant calldata a,
        Entrant calldata b,
        int256[2] memory
    ) internal pure override returns (int256[2] memory scores) {
        scores[0] = _shove(RollsLib.open(battle.seed, index, 0), a, b);
        scores[1] = _shove(RollsLib.open(battle.seed, index, 1), b, a);
    }

    function _shove(
        Rolls memory rolls,
        Entrant calldata own,
        Entrant calldata rival
    ) private pure returns (int256 sum) {
        uint256 edge = (own.tactics + 1) % tacticsCount == rival.tactics ? 4 : 0;
        uint256 strength = 20 - own.squad[0].genes.generation() + edge;
        for (uint256 shove = 0; shove < 5; ++shove) sum += int256(rolls.between(1, strength));
    }
}
