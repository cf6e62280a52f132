// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Bot, Mode} from "../types/Bot.sol";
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
    OtherFingerprint,
    LiveOnly,
    WithinPatience,
    EchoesOnly,
    Paused
}

/// @notice With the transfers of Bots, these events hold the whole history. Each carries its own time.
interface IArenaEvents {
    /// @notice A starter was bought. A reward's birth is in `BattleSettled`.
    event StarterBought(uint32 indexed id, Genes genes, uint40 bornAt);
    /// @notice Three bots were burnt, and this one made of them.
    event BotForged(uint32 indexed id, uint32[3] parents, Bot word);
    /// @notice A bot came from the arena that this one succeeds, where it had `formerId`.
    event BotBroughtOver(uint32 indexed id, uint32 indexed formerId, Bot word);

    event Entered(uint32 indexed ticket, Mode mode, uint8 league, uint16 tactics, uint40 enteredAt, uint32[] wings);
    /// @param from Since when a keeper can start it against echoes: now, or the end of its patience if that is past.
    event SwitchedToNow(uint32 indexed ticket, uint40 from);
    /// @notice A waiting ticket was withdrawn, and refunded.
    event Left(uint32 indexed ticket);

    /// @param tickets Four, or one and three zeros for an echo battle.
    /// @param fighters The word of each of their bots as it waited, ticket by ticket and center first.
    /// @param poolSize For an echo battle, how many echoes its league and class had.
    event BattleStarted(
        uint32 indexed battleId,
        uint64 round,
        uint40 startedAt,
        uint32[4] tickets,
        Bot[] fighters,
        uint32 poolSize
    );
    event StartSkipped(uint32[4] tickets, Skip reason);

    /// @param byReferee The battle was resolved, so its verdict is right.
    /// @param reward Zero if an echo is champion.
    /// @param poolPlace For an echo battle, the place in its pool that its ticket now takes.
    event BattleSettled(
        uint32 indexed battleId,
        address indexed settler,
        bytes32 seed,
        Verdict verdict,
        bool byReferee,
        uint32 reward,
        Genes rewardGenes,
        uint40 settledAt,
        uint32 poolPlace
    );
    event ResultSkipped(uint32 indexed battleId, Skip reason);
    /// @param reward The battle's from now on, or zero. One that the lie invented is burnt. One that it withheld is
    /// minted, with the birth and the lock that an honest settle would have given it.
    event BattleOverturned(
        uint32 indexed battleId,
        address indexed keeper,
        address indexed disputer,
        Verdict verdict,
        uint256 slashed,
        uint32 reward,
        Genes rewardGenes
    );
    event BattleVoided(uint32 indexed battleId);

    event KeeperAdmitted(address indexed keeper);
    /// @notice By the admin, or by an upheld dispute.
    event KeeperRemoved(address indexed keeper);
    event BondPosted(address indexed keeper, uint256 amount);
    event BondWithdrawn(address indexed keeper, address to, uint256 amount);

    event LeagueAdded(uint8 indexed league, IReferee referee, string rules, uint8 squadSize, uint40 opensAt);
    event LeagueClosed(uint8 indexed league);
    event Paused(address account);
    event Unpaused(address account);
    /// @notice They take the place of any that were still waiting out their notice.
    event PricesAnnounced(uint96 entryFee, uint96 starterPrice, uint96 forgePrice, uint96 keeperShare, uint40 from);

    event CreditWithdrawn(address indexed account, address to, uint256 amount);
    event EarningsWithdrawn(address to, uint256 amount);
}
