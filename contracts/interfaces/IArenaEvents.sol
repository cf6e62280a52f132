// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Bot} from "../types/Bot.sol";
import {Genes} from "../types/Genes.sol";
import {Verdict} from "../types/Verdict.sol";
import {IReferee} from "./IReferee.sol";

/// @notice Why a batch passed over one of its items.
enum Skip {
    None,
    NotQueued,
    MixedLeagues,
    SameOwner,
    NoSharedGroup,
    WithinGracePeriod,
    NotOpen,
    RoundUnknown,
    OtherFingerprint
}

/// @notice With the transfers of Bots, these events hold the whole history. Each carries its own time.
interface IArenaEvents {
    /// @notice A starter was bought. A reward's birth is in `BattleSettled`.
    event StarterBought(uint32 indexed id, Genes genes, uint40 bornAt);

    event Entered(uint32 indexed ticket, uint8 league, uint16 tactics, uint40 enteredAt, uint32[] wings);
    event Left(uint32 indexed ticket);

    /// @param fighters The word of each bot, ticket by ticket and center first: every input of the battle but its seed.
    event BattleStarted(uint32 indexed battleId, uint64 round, uint40 startedAt, uint32[4] tickets, Bot[] fighters);
    event FoursomeSkipped(uint32[4] tickets, Skip reason);

    /// @param byReferee The battle was resolved, so its verdict is right.
    event BattleSettled(
        uint32 indexed battleId,
        address indexed settler,
        bytes32 seed,
        Verdict verdict,
        bool byReferee,
        uint32 reward,
        Genes rewardGenes,
        uint40 settledAt
    );
    event ResultSkipped(uint32 indexed battleId, Skip reason);
    event BattleOverturned(
        uint32 indexed battleId,
        address indexed keeper,
        address indexed disputer,
        Verdict verdict,
        uint256 slashed
    );
    event BattleVoided(uint32 indexed battleId);

    event KeeperAdmitted(address indexed keeper);
    /// @notice By the admin, or by an upheld dispute.
    event KeeperRemoved(address indexed keeper);
    event BondPosted(address indexed keeper, uint256 amount);
    event BondWithdrawn(address indexed keeper, address to, uint256 amount);

    event LeagueAdded(uint8 indexed league, IReferee referee, string rules, uint8 squadSize);
    event LeagueClosed(uint8 indexed league);
    event Paused(address account);
    event Unpaused(address account);

    event CreditWithdrawn(address indexed account, address to, uint256 amount);
    event EarningsWithdrawn(address to, uint256 amount);
}
