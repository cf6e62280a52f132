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

/// @notice All that the arena knows of a bot, with its ticket, in one storage word.
/// @dev From the lowest bit:
///
///     genes      32
///     bornAt     36  times are Unix seconds, and last until the year 4147
///     wins       20
///     losses     20
///     finalAt    36  when the dispute window of its last battle, or of its birth, closes
///     rung        4  one more than the heat of its last battle; 0 if it never fought
///     ---- the ticket: written on entry and kept until the next, because a dispute replays it ----
///     entered     1  in the queue or in an open battle
///     league      8
///     tactics    16
///     enteredAt  36
///     heat        4  its heat on entry
///     link       32  the next bot of its squad, or 0; for a reward that never entered, the battle that it came from
///     ownerTag    9  the low bits of its owner's address: tags that differ prove that owners do, without a call
///     mode        2  in the center's word only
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
    uint256 private constant LEAGUE = 149;
    uint256 private constant TACTICS = 157;
    uint256 private constant ENTERED_AT = 173;
    uint256 private constant HEAT = 209;
    uint256 private constant LINK = 213;
    uint256 private constant OWNER_TAG = 245;
    uint256 private constant TAG_MASK = (1 << 9) - 1;
    uint256 private constant MODE = 254;
    uint256 private constant COOLDOWN_MASK = (TIME_MASK << FINAL_AT) | (0xf << RUNG);

    function born(Genes genes_, uint256 time) internal pure returns (Bot) {
        return Bot.wrap(Genes.unwrap(genes_) | ((time & TIME_MASK) << BORN_AT));
    }

    /// @notice The bot as the reward of a battle that can be disputed until `finalAt_`.
    function asRewardOf(Bot bot, uint32 battleId, uint256 finalAt_) internal pure returns (Bot) {
        return Bot.wrap(Bot.unwrap(bot) | ((finalAt_ & TIME_MASK) << FINAL_AT) | (uint256(battleId) << LINK));
    }

    /// @notice A new bot that has the other's heat, and goes on cooling as the other would have.
    function withHeatOf(Bot bot, Bot other) internal pure returns (Bot) {
        return Bot.wrap(Bot.unwrap(bot) | (Bot.unwrap(other) & COOLDOWN_MASK));
    }

    /// @notice Its genes, birth, record and heat alone, which mean the same in every release.
    function withoutTicket(Bot bot) internal pure returns (Bot) {
        return Bot.wrap(Bot.unwrap(bot) & ((1 << ENTERED) - 1));
    }

    /// @notice The bot with a ticket in place of its last one.
    function withTicket(
        Bot bot,
        uint8 league_,
        uint16 tactics_,
        uint256 time,
        uint256 heat_,
        uint32 link_,
        address owner
    ) internal pure returns (Bot) {
        return
            Bot.wrap(
                Bot.unwrap(bot.withoutTicket()) |
                    (1 << ENTERED) |
                    (uint256(league_) << LEAGUE) |
                    (uint256(tactics_) << TACTICS) |
                    ((time & TIME_MASK) << ENTERED_AT) |
                    (heat_ << HEAT) |
                    (uint256(link_) << LINK) |
                    ((uint160(owner) & TAG_MASK) << OWNER_TAG)
            );
    }

    function withMode(Bot bot, Mode mode_) internal pure returns (Bot) {
        return Bot.wrap((Bot.unwrap(bot) & ((1 << MODE) - 1)) | (uint256(mode_) << MODE));
    }

    /// @notice The bot out of the queue or battle, and otherwise as it was before it entered.
    function released(Bot bot) internal pure returns (Bot) {
        return Bot.wrap(Bot.unwrap(bot) & ~(uint256(1) << ENTERED));
    }

    /// @notice The bot released from a battle that it fought, one rung above the heat that it entered with.
    function coolingFrom(Bot bot, uint256 finalAt_) internal pure returns (Bot) {
        uint256 kept = Bot.unwrap(bot.released()) & ~COOLDOWN_MASK;
        // Heat is at most 13.
        unchecked {
            return Bot.wrap(kept | ((finalAt_ & TIME_MASK) << FINAL_AT) | ((bot.heat() + 1) << RUNG));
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

    function hasRoomForBattle(Bot bot) internal pure returns (bool) {
        return bot.wins() < MAX_RECORD - 1 && bot.losses() < MAX_RECORD;
    }

    function finalAt(Bot bot) internal pure returns (uint256) {
        return (Bot.unwrap(bot) >> FINAL_AT) & TIME_MASK;
    }

    function rung(Bot bot) internal pure returns (uint256) {
        return (Bot.unwrap(bot) >> RUNG) & 0xf;
    }

    function isEntered(Bot bot) internal pure returns (bool) {
        return (Bot.unwrap(bot) >> ENTERED) & 1 != 0;
    }

    /// @notice It is entered, or part of a result that can still be disputed.
    function isLocked(Bot bot) internal view returns (bool) {
        return bot.isEntered() || block.timestamp < bot.finalAt();
    }

    function league(Bot bot) internal pure returns (uint8) {
        return uint8(Bot.unwrap(bot) >> LEAGUE);
    }

    function tactics(Bot bot) internal pure returns (uint16) {
        return uint16(Bot.unwrap(bot) >> TACTICS);
    }

    function enteredAt(Bot bot) internal pure returns (uint256) {
        return (Bot.unwrap(bot) >> ENTERED_AT) & TIME_MASK;
    }

    function heat(Bot bot) internal pure returns (uint256) {
        return (Bot.unwrap(bot) >> HEAT) & 0xf;
    }

    function link(Bot bot) internal pure returns (uint32) {
        return uint32(Bot.unwrap(bot) >> LINK);
    }

    function ownerTag(Bot bot) internal pure returns (uint256) {
        return (Bot.unwrap(bot) >> OWNER_TAG) & TAG_MASK;
    }

    function mode(Bot bot) internal pure returns (Mode) {
        return Mode(Bot.unwrap(bot) >> MODE);
    }

    function _result(uint256 boutsWon) private pure returns (uint256) {
        return (boutsWon << WINS) | (boutsWon == 2 ? 0 : 1 << LOSSES);
    }
}
