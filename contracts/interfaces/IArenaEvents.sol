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
    OtherFingerprint,
    LiveOnly,
    WithinPatience
}

/// @notice With the transfers of Bots, these events hold the whole history. Each carries its own time.
interface IArenaEvents {
    /// @notice A starter was bought. A reward's birth is in `BattleSettled`.
    event StarterBought(uint32 indexed id, Genes genes, uint40 bornAt);
    /// @notice Three bots were burnt, and this one made of them.
    event BotForged(uint32 indexed id, uint32[3] parents, Bot word);
    /// @notice A bot came from the arena that this one succeeds, where it had `formerId`.
    event BotBroughtOver(uint32 indexed id, uint32 indexed formerId, Bot word);

    /// @notice A ticket joined the live queue.
    event Entered(uint32 indexed ticket, uint8 league, uint16 tactics, uint40 enteredAt, uint32[] wings);
    /// @notice Follows the `Entered` of a ticket that will fight echoes if live rivals do not come.
    event PatienceSet(uint32 indexed ticket);
    /// @notice A ticket left the live queue for anything but a live battle. It was refunded, unless the next event is
    /// its `EnteredNow` or its `EchoBattleStarted`.
    event Left(uint32 indexed ticket);
    /// @notice A ticket wants to fight echoes now. It is new, or it has just left the live queue.
    event EnteredNow(uint32 indexed ticket, uint8 league, uint16 tactics, uint40 enteredAt, uint32[] wings);
    /// @notice A ticket that wanted to fight now was refunded.
    event NowTicketLeft(uint32 indexed ticket);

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

    // Echo battles have events of their own, so a program that knows only live ones is never told half a story.

    /// @param poolSize How many echoes of its league and class there were. The ticket is now the next.
    /// @param squad The word of each of its bots, center first.
    event EchoBattleStarted(
        uint32 indexed battleId,
        uint64 round,
        uint40 startedAt,
        uint32 ticket,
        uint8 poolClass,
        uint32 poolSize,
        Bot[] squad
    );
    event TicketSkipped(uint32 indexed ticket, Skip reason);
    /// @param reward Zero if the ticket is not champion.
    event EchoBattleSettled(
        uint32 indexed battleId,
        address indexed settler,
        bytes32 seed,
        Verdict verdict,
        bool byReferee,
        uint32 reward,
        Genes rewardGenes,
        uint40 settledAt
    );
    /// @param reward The battle's from now on, or zero. One that the lie invented is burnt. One that it withheld is
    /// minted, with the birth and the lock that an honest settle would have given it.
    event EchoBattleOverturned(
        uint32 indexed battleId,
        address indexed keeper,
        address indexed disputer,
        Verdict verdict,
        uint256 slashed,
        uint32 reward,
        Genes rewardGenes
    );
    event EchoBattleVoided(uint32 indexed battleId);

    event KeeperAdmitted(address indexed keeper);
    /// @notice By the admin, or by an upheld dispute.
    event KeeperRemoved(address indexed keeper);
    event BondPosted(address indexed keeper, uint256 amount);
    event BondWithdrawn(address indexed keeper, address to, uint256 amount);

    event LeagueAdded(uint8 indexed league, IReferee referee, string rules, uint8 squadSize);
    event LeagueClosed(uint8 indexed league);
    event Paused(address account);
    event Unpaused(address account);
    /// @notice They take the place of any that were still waiting out their notice.
    event PricesAnnounced(uint96 entryFee, uint96 starterPrice, uint96 forgePrice, uint96 keeperShare, uint40 from);

    event CreditWithdrawn(address indexed account, address to, uint256 amount);
    event EarningsWithdrawn(address to, uint256 amount);
}
