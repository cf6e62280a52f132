// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Genes} from "../types/Genes.sol";
import {Verdict} from "../types/Verdict.sol";

/// @notice A bot as a battle sees it.
struct Fighter {
    uint32 id;
    Genes genes;
    uint40 bornAt;
    uint8 heat;
}

/// @notice A ticket as a battle sees it. The center comes first in the squad.
struct Entrant {
    Fighter[] squad;
    uint16 tactics;
}

/// @notice All that a battle depends on.
struct BattleInputs {
    bytes32 seed;
    uint40 startedAt;
    Entrant[4] entrants;
}

/// @notice One pairing: two places in `entrants`, each side's score in the league's own measure, and the side that won.
struct Bout {
    uint8[2] entrants;
    int256[2] scores;
    uint8 winner;
}

/// @notice The rules of one league. A Referee has no state, so anyone can have any battle replayed for free.
interface IReferee {
    /// @notice Name and version, such as "classic/1", by which a keeper finds its own copy of these rules.
    function rules() external view returns (string memory);

    /// @notice The number of bots on a ticket.
    function squadSize() external view returns (uint8);

    /// @notice A ticket's tactics are a number below this one.
    function tacticsCount() external view returns (uint16);

    /// @notice Fights the two semifinals and the final.
    function replay(BattleInputs calldata battle) external view returns (Verdict verdict, Bout[3] memory bouts);
}
