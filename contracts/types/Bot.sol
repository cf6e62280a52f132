// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Genes} from "./Genes.sol";

/// @notice Whom a ticket will fight.
enum Mode {
    /// Three live rivals, however long that takes.
    Live,
    /// Live rivals if they come in time, and echoes once the arena's patience has passed.
    Patient,
    /// Echoes, at once.
    Now
}

/// @notice All that the arena knows of a bot, with its ticket and its owner, in one storage word.
/// @dev From the lowest bit:
///
///     genes      32
///     bornAt     36  times are Unix seconds, and last until the year 4147
///     wins       20
///     losses     20
///     finalAt    36  when the dispute window of its last battle, or of its birth, closes
///     rung        4  one more than the heat of its last battle; 0 if it never fought
///     ---- the ticket, which is written on entry ----
///     entered     1  in the queue or in an open battle
///     role        3  the `Mode` of a center that has not started, or else `WING` or `STARTED`
///     enteredAt  36
///     heat        4  its heat on entry
///     isLast      1  no bot of its squad comes after it
///     link       31  the next bot of its squad; for the last, the ticket's league in 8 bits and its tactics in 16;
///                    for a center whose battle has started, that battle
///     ---- its owner ----
///     owner      32  a number that the arena gives to an address; 0 for a bot that is gone
///
/// The 148 bits below the ticket mean the same in every version.
type Bot is uint256;

using BotLib for Bot global;

library BotLib {
    uint256 internal constant MAX_RECORD = (1 << 20) - 1;

    uint256 private constant TIME_MASK = (1 << 36) - 1;
    uint256 private constant BORN_AT = 32;
    uint256 private constant WINS = 68;
    uint256 private constant LOSSES = 88;
    uint256 private constant FINAL_AT = 108;
    uint256 private constant RUNG = 144;
    uint256 private constant ENTERED = 148;
    uint256 private constant ROLE = 149;
    uint256 private constant ENTERED_AT = 152;
    uint256 private constant HEAT = 188;
    uint256 private constant IS_LAST = 192;
    uint256 private constant LINK = 193;
    uint256 private constant TACTICS = 201;
    uint256 private constant OWNER = 224;
    uint256 private constant LINK_MASK = (1 << 31) - 1;
    uint256 private constant TICKET_MASK = (1 << OWNER) - (1 << ENTERED);
    uint256 private constant COOLDOWN_MASK = (TIME_MASK << FINAL_AT) | (0xf << RUNG);
    uint256 private constant WING = 3;
    uint256 private constant STARTED = 4;

    function born(Genes genes_, uint256 time) internal pure returns (Bot) {
        return Bot.wrap(Genes.unwrap(genes_) | ((time & TIME_MASK) << BORN_AT));
    }

    /// @notice The bot with this cooldown in place of its own.
    function withCooldown(Bot bot, uint256 rung_, uint256 finalAt_) internal pure returns (Bot) {
        return Bot.wrap((Bot.unwrap(bot) & ~COOLDOWN_MASK) | ((finalAt_ & TIME_MASK) << FINAL_AT) | (rung_ << RUNG));
    }

    /// @notice Its genes, birth, record and heat alone, which mean the same in every version.
    function lifeAlone(Bot bot) internal pure returns (Bot) {
        return Bot.wrap(Bot.unwrap(bot) & ((1 << ENTERED) - 1));
    }

    function withOwner(Bot bot, uint32 number) internal pure returns (Bot) {
        return Bot.wrap((Bot.unwrap(bot) & ((1 << OWNER) - 1)) | (uint256(number) << OWNER));
    }

    /// @notice The bot as a wing of a ticket that enters now. `linkedTo` or `asLast` must follow.
    function enteringNow(Bot bot, uint256 heat_) internal view returns (Bot) {
        uint256 ticket = (1 << ENTERED) | (WING << ROLE) | ((block.timestamp & TIME_MASK) << ENTERED_AT);
        return Bot.wrap((Bot.unwrap(bot) & ~TICKET_MASK) | ticket | (heat_ << HEAT));
    }

    function linkedTo(Bot bot, uint256 next_) internal pure returns (Bot) {
        return Bot.wrap(Bot.unwrap(bot) | (next_ << LINK));
    }

    function asLast(Bot bot, uint8 league_, uint16 tactics_) internal pure returns (Bot) {
        return Bot.wrap(Bot.unwrap(bot) | (1 << IS_LAST) | (uint256(league_) << LINK) | (uint256(tactics_) << TACTICS));
    }

    /// @notice The bot as the center of its ticket, which waits in this mode.
    function withMode(Bot bot, Mode mode_) internal pure returns (Bot) {
        return Bot.wrap((Bot.unwrap(bot) & ~(uint256(7) << ROLE)) | (uint256(mode_) << ROLE));
    }

    /// @notice The center of a ticket whose battle has started. That battle holds the ticket from now on.
    function startedIn(Bot bot, uint32 battleId) internal pure returns (Bot) {
        uint256 kept = Bot.unwrap(bot) & ~((7 << ROLE) | (LINK_MASK << LINK));
        return Bot.wrap(kept | (STARTED << ROLE) | (uint256(battleId) << LINK));
    }

    /// @notice The bot out of the queue or battle, and otherwise as it was before it entered.
    function released(Bot bot) internal pure returns (Bot) {
        return Bot.wrap(Bot.unwrap(bot) & ~(uint256(1) << ENTERED));
    }

    /// @notice The bot released from a battle that it fought, one rung above the heat that it entered with.
    function coolingFrom(Bot bot, uint256 finalAt_) internal pure returns (Bot) {
        // Heat is at most 13.
        unchecked {
            return bot.released().withCooldown(bot.heat() + 1, finalAt_);
        }
    }

    /// @notice The bot with a battle added to its record: this many bouts won, and a loss unless it won both.
    function withResult(Bot bot, uint256 boutsWon) internal pure returns (Bot) {
        // Entry is refused to a bot whose record has no room for one more battle.
        unchecked {
            return Bot.wrap(Bot.unwrap(bot) + _result(boutsWon));
        }
    }

    /// @notice Undoes `withResult`.
    function withoutResult(Bot bot, uint256 boutsWon) internal pure returns (Bot) {
        return Bot.wrap(Bot.unwrap(bot) - _result(boutsWon));
    }

    function genes(Bot bot) internal pure returns (Genes) {
        return Genes.wrap(uint32(Bot.unwrap(bot)));
    }

    function bornAt(Bot bot) internal pure returns (uint256) {
        return (Bot.unwrap(bot) >> BORN_AT) & TIME_MASK;
    }

    function wins(Bot bot) internal pure returns (uint256) {
        return (Bot.unwrap(bot) >> WINS) & MAX_RECORD;
    }

    function losses(Bot bot) internal pure returns (uint256) {
        return (Bot.unwrap(bot) >> LOSSES) & MAX_RECORD;
    }

    function weight(Bot bot) internal pure returns (int256) {
        // Both have 20 bits.
        unchecked {
            return int256(bot.wins()) - int256(bot.losses());
        }
    }

    /// @notice Its record holds one more battle, even if disputes yet turn each of its losses into two wins.
    function hasRoomForBattle(Bot bot) internal pure returns (bool) {
        // Both have 20 bits.
        unchecked {
            return bot.wins() + 2 * bot.losses() < MAX_RECORD - 1;
        }
    }

    function finalAt(Bot bot) internal pure returns (uint256) {
        return (Bot.unwrap(bot) >> FINAL_AT) & TIME_MASK;
    }

    function rung(Bot bot) internal pure returns (uint256) {
        return (Bot.unwrap(bot) >> RUNG) & 0xf;
    }

    function isEntered(Bot bot) internal pure returns (bool) {
        return Bot.unwrap(bot) & (1 << ENTERED) != 0;
    }

    /// @notice It is the center of a ticket whose battle has not started.
    function isWaiting(Bot bot) internal pure returns (bool) {
        return bot.isEntered() && _role(bot) < WING;
    }

    /// @notice The battle of its last ticket. Zero unless it was the center, and that battle started.
    function battle(Bot bot) internal pure returns (uint32) {
        return _role(bot) == STARTED ? uint32((Bot.unwrap(bot) >> LINK) & LINK_MASK) : 0;
    }

    /// @notice It is entered, or part of a result that can still be disputed.
    function isLocked(Bot bot) internal view returns (bool) {
        return bot.isEntered() || block.timestamp < bot.finalAt();
    }

    function enteredAt(Bot bot) internal pure returns (uint256) {
        return (Bot.unwrap(bot) >> ENTERED_AT) & TIME_MASK;
    }

    function heat(Bot bot) internal pure returns (uint256) {
        return (Bot.unwrap(bot) >> HEAT) & 0xf;
    }

    function owner(Bot bot) internal pure returns (uint32) {
        return uint32(Bot.unwrap(bot) >> OWNER);
    }

    // These five mean something only while its ticket waits.

    /// @dev Of the center.
    function mode(Bot bot) internal pure returns (Mode) {
        return Mode(_role(bot));
    }

    function isLast(Bot bot) internal pure returns (bool) {
        return Bot.unwrap(bot) & (1 << IS_LAST) != 0;
    }

    /// @notice The next bot of its squad, or 0.
    function next(Bot bot) internal pure returns (uint256) {
        return bot.isLast() ? 0 : (Bot.unwrap(bot) >> LINK) & LINK_MASK;
    }

    /// @dev Of the last bot.
    function league(Bot bot) internal pure returns (uint8) {
        return uint8(Bot.unwrap(bot) >> LINK);
    }

    /// @dev Of the last bot.
    function tactics(Bot bot) internal pure returns (uint16) {
        return uint16(Bot.unwrap(bot) >> TACTICS);
    }

    function _role(Bot bot) private pure returns (uint256) {
        return (Bot.unwrap(bot) >> ROLE) & 7;
    }

    function _result(uint256 boutsWon) private pure returns (uint256) {
        return (boutsWon << WINS) | (boutsWon == 2 ? 0 : 1 << LOSSES);
    }
}
