// SPDX-License-Identifier: MIT
// solhint-disable one-contract-per-file
pragma solidity 0.8.39;

import {Field, Fight, Knockout} from "../cups/Knockout.sol";
import {Verdict} from "../types/Verdict.sol";

/// @notice Plays a cup's bracket under given verdicts.
contract KnockoutHarness {
    function play(
        bytes32 seed,
        uint64 legal,
        Verdict[] calldata verdicts
    ) external pure returns (Fight[] memory fights, uint8[] memory winners, bool decided) {
        Field memory field = Knockout.shuffle(seed, legal);
        (fights, winners) = (new Fight[](verdicts.length), new uint8[](verdicts.length));
        for (uint256 i = 0; i < verdicts.length; ++i) {
            fights[i] = Knockout.nextFight(field);
            winners[i] = Knockout.advance(field, fights[i], verdicts[i]);
        }
        decided = Knockout.isDecided(field);
    }
}

/// @notice Arbitrum's precompile, whose block numbers are far from those of `block.number`.
contract StandInArbSys {
    uint256 public constant AHEAD = 400_000_000;

    function arbBlockNumber() external view returns (uint256) {
        return block.number + AHEAD;
    }
}
