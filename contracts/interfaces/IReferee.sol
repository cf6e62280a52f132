// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Genes} from "../types/Genes.sol";
import {Verdict} from "../types/Verdict.sol";

/// @dev All the gas that a Referee is given for one battle.
uint256 constant REFEREE_GAS = 8_000_000;

/// @notice A bot as a battle sees it.
struct Fighter {
    /// Its number in the low 30 bits, or 0 for a wild bot. A center has its entrant's lot, 0 to 3, above them.
    uint32 id;
    Genes genes;
    /// Never after the battle's time.
    uint40 bornAt;
    /// From 0 to 13.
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
    /// The battle's time: the latest entry time among its tickets. Versions 1 and 2 of the Arena give its start.
    uint40 startedAt;
    Entrant[4] entrants;
}

/// @notice One pairing: two places in `entrants`, each side's score in the league's own measure, and the side that won.
struct Bout {
    uint8[2] entrants;
    int256[2] scores;
    uint8 winner;
}

/// @notice The rules of one league. The arena checks none of what follows, and `leagues/Referee.sol` does the first three.
///
/// 1. The seed fixes the seating. Take the 24 orders of the entrants 0 to 3, sorted, and of them the one at
///    `uint256(seed) % 24`; `Bracket.entrantAt` reads it. Seats 0 and 1 are the sides 0 and 1 of bout 0, and seats 2
///    and 3 those of bout 1. Their winners are the sides 0 and 1 of bout 2, the final.
/// 2. Bit n of the verdict is the side that won bout n. The arena takes the champion and every record from the seed
///    and the verdict alone, so a Referee that seats otherwise has the wrong bots rewarded.
/// 3. A bout that the league's own rules leave level goes to the side whose center has the higher id. That is how the
///    lots decide it. Ids mean nothing else: one bot can sit in two places, and every wild bot has the same number.
/// 4. The same inputs give the same answer for ever. It reads no storage, block, caller or other contract, and all its
///    chance comes from the seed. Otherwise an honest keeper can be slashed.
/// 5. Every legal input gets a verdict below 8, within `REFEREE_GAS`. Legal is any seed and time, `squadSize` bots in
///    each squad, tactics below `tacticsCount`, any generation from 0 to 9, and in each slot any of its modules. A
///    battle that gets none cannot be resolved or disputed, and is voided after 30 days.
/// 6. It need not check its inputs. The arena hands it only legal ones, and any other caller must do the same.
/// 7. `rules`, `squadSize` and `tacticsCount` never change. The arena asks once, when the league is added.
interface IReferee {
    /// @notice Name and version, such as "classic/1", in at most 32 bytes. Clients know a Referee by its code hash.
    function rules() external view returns (string memory);

    /// @notice The number of bots on a ticket, from 1 to 8.
    function squadSize() external view returns (uint8);

    /// @notice A ticket's tactics are a number below this one, which is at least 1.
    function tacticsCount() external view returns (uint16);

    /// @notice Fights the two semifinals and the final.
    /// @return verdict All that the arena reads.
    /// @return bouts For people: who met, their scores and who won, as the verdict has it.
    function replay(BattleInputs calldata battle) external view returns (Verdict verdict, Bout[3] memory bouts);
}
