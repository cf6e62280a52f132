// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Bots} from "../Bots.sol";
import {League} from "../interfaces/IArena.sol";
import {IBeacon} from "../interfaces/IBeacon.sol";
import {Battle} from "../types/Battle.sol";
import {Bot} from "../types/Bot.sol";
import {IdSet} from "../types/IdSet.sol";

uint256 constant TICKETS_A_BATTLE = 4;
uint256 constant VOID_AFTER_SECONDS = 30 days;

/// @notice All that an arena stores, apart from who its admin is.
struct State {
    // Every batch needs these five, so they share one word.
    bool paused;
    /// What the admin may withdraw. Fees join it only when their battle is settled.
    uint152 earnings;
    uint32 botCount;
    uint32 battleCount;
    uint32 openBattleCount;
    // The rest is read by key.
    mapping(uint256 id => Bot) bots;
    /// The first bot of each waiting ticket. The ticket itself is in its bots' words.
    IdSet queue;
    mapping(uint256 battleId => Battle) battles;
    IdSet openBattles;
    mapping(uint256 league => League) leagues;
    mapping(address account => Worker) workers;
    mapping(uint32 number => address) workerAt;
    mapping(address account => uint256) credit;
    uint8 leagueCount;
    uint32 workerCount;
}

/// @notice A keeper, or anyone else who has started or resolved a battle.
struct Worker {
    bool admitted;
    uint40 bondLockedUntil;
    uint128 bond;
    /// Stands for its address in a battle's word, where no address would fit.
    uint32 number;
}

/// @notice What is fixed at deployment. It lives in the Arena's code, which hands the jobs a copy.
struct Terms {
    Bots bots;
    IBeacon beacon;
    // The Beacon's timetable, copied to save a call in every batch.
    uint256 genesisTime;
    uint256 period;
    // `Parameters` explains the rest.
    uint256 entryFee;
    uint256 starterPrice;
    uint256 keeperShare;
    uint256 bond;
    uint256 slash;
    uint256 spreadStep;
    uint256 margin;
    uint256 disputeWindow;
    uint256 gracePeriod;
    uint256 cooldownMinute;
}
