// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {BattleStatus} from "../types/Battle.sol";
import {Verdict} from "../types/Verdict.sol";
import {IPaymentErrors} from "./IPaymentErrors.sol";

interface IArenaErrors is IPaymentErrors {
    error InvalidParameter(string name);
    error InvalidPageLimit(uint256 limit, uint256 most);
    error EnforcedPause();
    error ExpectedPause();

    error InvalidStarterCount(uint256 count, uint256 most);
    /// @notice Bots and battles together stop at 2^30 - 2.
    error IdsExhausted();

    /// @notice The bot is entered, or part of a result that can still be disputed.
    error BotLocked(uint256 id);
    /// @notice None of the three bots has the wanted module in this slot.
    error ModuleNotInParents(uint256 slot);
    /// @notice A forged bot has at most two unique modules, and at least one if any parent has one.
    error WrongUniqueCount(uint256 count);
    error WrongGeneration(uint256 generation, uint256 required);
    error NoPredecessor();
    error InvalidBotCount(uint256 count, uint256 most);

    error UnknownLeague(uint8 league);
    error LeagueIsClosed(uint8 league);
    error LeagueNotOpenYet(uint8 league, uint256 opensAt);
    error TooManyLeagues();
    error InvalidReferee(address referee);

    error WrongSquadSize(uint256 size, uint256 required);
    error InvalidTactics(uint16 tactics, uint16 tacticsCount);
    error NotBots(address caller);
    error NotBotOwner(uint32 id, address owner);
    error BotAlreadyEntered(uint32 id);
    error BotCoolingDown(uint32 id, uint256 readyAt);
    /// @notice One more battle could overflow the bot's wins or losses.
    error BotRecordFull(uint32 id);
    error TicketNotQueued(uint32 ticket);
    error TicketAlreadyNow(uint32 ticket);
    error InvalidTicketCount(uint256 count, uint256 most);

    error NotKeeper(address account);
    error TooManyKeepers();
    error BondTooSmall(uint256 bond, uint256 required);
    error BondLocked(uint256 until);

    error InvalidVerdict(uint32 battleId, Verdict verdict);
    error WrongBattleStatus(uint32 battleId, BattleStatus status);
    error TooEarly(uint32 battleId, uint256 allowedAt);
    error DisputeWindowClosed(uint32 battleId, uint256 closedAt);
    error ResultIsRight(uint32 battleId);
    /// @notice The Referee reverted, ran out of gas, or answered with no bracket.
    error NoVerdict(uint32 battleId);
    /// @notice Its round is on record and its Referee gives a verdict, so it cannot be voided.
    error BattleCanBeResolved(uint32 battleId);
    error TooLittleGas(uint256 needed);
}
