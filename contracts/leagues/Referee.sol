// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {BattleInputs, Bout, Entrant, IReferee} from "../interfaces/IReferee.sol";
import {Bracket} from "../rules/Bracket.sol";
import {Verdict, VerdictLib} from "../types/Verdict.sol";

/// @notice The bracket that every league shares. A league adds how one bout is fought.
abstract contract Referee is IReferee {
    uint256 internal constant FINAL = 2;

    /// @inheritdoc IReferee
    function replay(BattleInputs calldata battle) external pure returns (Verdict verdict, Bout[3] memory bouts) {
        uint8[2] memory finalists;
        int256[2] memory carried;
        for (uint256 index = 0; index < FINAL; ++index) {
            uint8[2] memory seated = [
                Bracket.entrantAt(battle.seed, 2 * index),
                Bracket.entrantAt(battle.seed, 2 * index + 1)
            ];
            Bout memory bout = _play(battle, index, seated, carried);
            bouts[index] = bout;
            finalists[index] = seated[bout.winner];
            carried[index] = bout.scores[bout.winner];
        }
        bouts[FINAL] = _play(battle, FINAL, finalists, carried);
        verdict = VerdictLib.pack(bouts[0].winner, bouts[1].winner, bouts[FINAL].winner);
    }

    /// @param carried The score with which each side won its semifinal. It means something in the final only.
    /// @return scores The higher one wins.
    function _fight(
        BattleInputs calldata battle,
        uint256 index,
        Entrant calldata a,
        Entrant calldata b,
        int256[2] memory carried
    ) internal pure virtual returns (int256[2] memory scores);

    function _play(
        BattleInputs calldata battle,
        uint256 index,
        uint8[2] memory entrants,
        int256[2] memory carried
    ) private pure returns (Bout memory) {
        Entrant calldata a = battle.entrants[entrants[0]];
        Entrant calldata b = battle.entrants[entrants[1]];
        int256[2] memory scores = _fight(battle, index, a, b, carried);
        bool secondWins = scores[0] == scores[1] ? b.squad[0].id > a.squad[0].id : scores[1] > scores[0];
        return Bout(entrants, scores, secondWins ? 1 : 0);
    }
}
