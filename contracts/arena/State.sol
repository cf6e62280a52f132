// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Bots} from "../Bots.sol";
import {IBeacon} from "../interfaces/IBeacon.sol";
import {IReferee} from "../interfaces/IReferee.sol";
import {Battle} from "../types/Battle.sol";
import {Bot} from "../types/Bot.sol";
import {Wings} from "../types/Echo.sol";
import {IdSet} from "../types/IdSet.sol";

uint256 constant TICKETS_A_BATTLE = 4;
uint256 constant VOID_AFTER_SECONDS = 30 days;

/// @notice All that an arena stores, apart from who its admin is. A wei amount of 88 bits holds 309 million ether.
struct State {
    // Every batch needs these seven, so they share one word.
    bool paused;
    /// What the admin may withdraw. Fees join it only when their battle is settled.
    uint88 earnings;
    uint32 botCount;
    uint32 battleCount;
    uint32 openLiveBattleCount;
    /// One for each open battle, and for good for each lost echo battle. So no settle or dispute can run out of ids.
    uint32 idsSetAside;
    uint32 lastSettled;
    // Bots and tickets.
    /// A word stays when its token is burnt, because echoes read it.
    mapping(uint256 id => Bot) bots;
    /// The center of each waiting ticket, of any mode. The ticket itself is in its bots' words.
    IdSet waiting;
    // Battles.
    mapping(uint256 battleId => Battle) battles;
    IdSet openBattles;
    /// With `lastSettled`, a list in the order of settling. Zero stands for the usual case, the id just below, which so
    /// costs no storage. Any other value is one more than the id.
    mapping(uint256 battleId => uint256) settledBefore;
    mapping(uint256 league => mapping(uint256 class => Pool)) pools;
    mapping(uint256 battleId => Wings) echoWings;
    // People and money.
    mapping(address account => Worker) workers;
    mapping(uint32 number => address) workerAt;
    mapping(address account => uint256) credit;
    /// It may still be waiting out its notice.
    PriceList newestPrices;
    /// Oldest first. A ticket finds what it paid by the time of its entry.
    PriceList[] olderPrices;
    mapping(uint256 league => LeagueState) leagues;
    uint8 leagueCount;
    uint32 workerCount;
}

/// @notice The echoes of one league and class: every echo battle that it has had, in the order of their starts.
struct Pool {
    uint32 size;
    /// A running hash of them all, which makes a battle's fingerprint cover the pool without reading it.
    bytes28 digest;
    uint32[1 << 32] battles;
}

/// @notice A keeper, or anyone else who has started or resolved a battle.
struct Worker {
    bool admitted;
    uint40 bondLockedUntil;
    uint128 bond;
    /// Stands for its address in a battle's word, where no address would fit.
    uint32 number;
}

/// @notice `Prices`, and when they came into force. A settle reads the first word only.
struct PriceList {
    uint40 from;
    uint88 entryFee;
    uint88 keeperShare;
    uint88 starterPrice;
    uint88 forgePrice;
}

/// @notice An entry reads the first word only, so that word has copies of the pause and of the entry fee.
struct LeagueState {
    uint8 squadSize;
    uint16 tacticsCount;
    bool open;
    bool takesEntries;
    uint88 olderFee;
    uint40 newestFeeFrom;
    uint88 newestFee;
    IReferee referee;
}

/// @notice What is fixed at deployment. It lives in the Arena's code, which hands the jobs a copy.
struct Terms {
    Bots bots;
    IBeacon beacon;
    // The Beacon's timetable, copied to save a call in every batch.
    uint256 genesisTime;
    uint256 period;
    // `Parameters` and `ExtraParameters` explain the rest.
    uint256 bond;
    uint256 slash;
    uint256 spreadStep;
    uint256 margin;
    uint256 disputeWindow;
    uint256 gracePeriod;
    uint256 cooldownMinute;
    uint256 patience;
}
