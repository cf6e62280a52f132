// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Bots} from "../Bots.sol";
import {IBeacon} from "../interfaces/IBeacon.sol";
import {IReferee} from "../interfaces/IReferee.sol";
import {Battle} from "../types/Battle.sol";
import {Bot} from "../types/Bot.sol";
import {IdSet} from "../types/IdSet.sol";
import {Details} from "../types/Details.sol";

uint256 constant VOID_AFTER_SECONDS = 30 days;
uint256 constant FINGERPRINTS_KEPT = 16;

/// @notice All that an arena stores, apart from who its admin is. A wei amount of 88 bits holds 309 million ether.
struct State {
    // Every batch needs these seven, so they share one word.
    bool paused;
    /// What the admin may withdraw. Fees join it only when their battle is settled.
    uint88 earnings;
    uint32 botCount;
    uint32 battleCount;
    uint32 openBattleCount;
    uint32 lastSettled;
    /// Where in `fingerprints` the newest is.
    uint8 newestFingerprint;
    // Bots and tickets.
    /// A word stays when its token is burnt, because battles read it.
    mapping(uint256 id => Bot) bots;
    mapping(uint256 number => Owner) owners;
    mapping(address account => uint32) ownerNumbers;
    /// The center of each waiting ticket, so that they can be listed. The ticket itself is in its bots' words.
    IdSet waiting;
    /// From when a ticket that was switched to now could meet echoes. An older ticket's time is before the next entry.
    mapping(uint256 ticket => uint256) switchedAt;
    // Battles.
    mapping(uint256 battleId => Battle) battles;
    mapping(uint256 battleId => Details) details;
    /// Who started or resolved a battle whose word names no keeper.
    mapping(uint256 battleId => address) strangers;
    IdSet openBattles;
    /// With `lastSettled`, a list in the order of settling. Zero stands for the usual case, the id just below, which so
    /// costs no storage. Any other value is one more than the id.
    mapping(uint256 battleId => uint256) settledBefore;
    mapping(uint256 league => mapping(uint256 class => Pool)) pools;
    bytes32[FINGERPRINTS_KEPT] fingerprints;
    // People and money.
    mapping(address => Account) accounts;
    mapping(uint256 number => address) keeperAt;
    /// It may still be waiting out its notice.
    PriceList newestPrices;
    /// Oldest first. A ticket finds what it paid by the time of its entry.
    PriceList[] olderPrices;
    mapping(uint256 league => LeagueState) leagues;
    uint8 leagueCount;
    uint16 keeperCount;
    uint32 ownerCount;
    /// When the last pause ended.
    uint40 resumedAt;
    /// Counts payouts and switches to now. With the balance, which every entry raises, it tells that the queue changed.
    uint64 changes;
}

/// @notice The echoes of one league and class: every echo battle that it has had, in the order of their results.
struct Pool {
    uint32 size;
    /// A running hash of that list, through which the fingerprint covers the pool without reading it.
    bytes28 digest;
    uint32[1 << 32] battles;
}

struct Owner {
    address account;
    uint32 botCount;
}

/// @notice What the arena owes to an address, and its place among the keepers.
struct Account {
    bool admitted;
    /// Stands for the address in a battle's word, where no address would fit. Zero if it was never admitted.
    uint16 number;
    uint40 bondLockedUntil;
    uint96 bond;
    uint96 credit;
}

/// @notice `Prices`, and when they came into force. A settle reads the first word only.
struct PriceList {
    uint40 from;
    uint72 entryFee;
    uint88 keeperShare;
    uint88 starterPrice;
    uint88 forgePrice;
}

/// @notice An entry reads the first word only, so that word has copies of the pause and of the entry fee.
struct LeagueState {
    uint8 squadSize;
    uint16 tacticsCount;
    /// It is not closed, and the arena is not paused.
    bool running;
    uint40 opensAt;
    uint72 olderFee;
    uint40 newestFeeFrom;
    uint72 newestFee;
    IReferee referee;
    bool closed;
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
