// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IArena} from "../interfaces/IArena.sol";
import {IArenaErrors as Errors} from "../interfaces/IArenaErrors.sol";
import {IArenaEvents as Events} from "../interfaces/IArenaEvents.sol";
import {Replays} from "../Replays.sol";
import {Birth} from "../rules/Birth.sol";
import {Bracket} from "../rules/Bracket.sol";
import {Battle, BattleStatus} from "../types/Battle.sol";
import {Bot} from "../types/Bot.sol";
import {Genes} from "../types/Genes.sol";
import {Standing} from "../types/Standing.sol";
import {Verdict} from "../types/Verdict.sol";
import {Battles} from "./Battles.sol";
import {Keepers} from "./Keepers.sol";
import {Pricing} from "./Pricing.sol";
import {Queue} from "./Queue.sol";
import {Roster} from "./Roster.sol";
import {Settling} from "./Settling.sol";
import {State, Terms, VOID_AFTER_SECONDS} from "./State.sol";

/// @notice What anyone can do when a keeper lies, when none comes, and when the beacon stops. No pause affects it.
/// @dev Honest play never comes here, so it is linked, and takes none of the Arena's bytes.
library Recourse {
    function dispute(State storage state, Terms memory terms, uint32 battleId) public {
        Battle battle = _battleIn(state, BattleStatus.Settled, battleId);
        uint256 settledAt = Battles.settledAt(state, battle);
        uint256 closesAt = settledAt + terms.disputeWindow;
        require(block.timestamp < closesAt, Errors.DisputeWindowClosed(battleId, closesAt));
        bytes32 seed = Battles.seedOf(battleId, terms.beacon.randomnessOf(Battles.roundOf(terms, battle)));
        Verdict verdict = Replays.verdictOf(IArena(address(this)), battleId, seed);
        require(verdict.isValid(), Errors.InvalidVerdict(battleId, verdict));
        require(!(verdict == battle.verdict()), Errors.ResultIsRight(battleId));

        Standing truth = Bracket.standingOf(seed, verdict);
        Settling.Tally memory tally = _rescore(state, battle, Bracket.standingOf(seed, battle.verdict()), truth);
        uint32 champion = truth.champion() < battle.ticketCount() ? battle.ticket(truth.champion()) : 0;
        uint32 reward = battle.reward();
        if (champion == 0 && reward != 0) {
            terms.bots.burn(reward);
            reward = 0;
        } else if (champion != 0 && reward == 0) {
            Genes withheld = Birth.reward(seed, tally.totalPower, tally.fighters.length);
            reward = Roster.addReward(state, terms, battleId, withheld, settledAt);
        }
        state.battles[battleId] = battle.withOutcome(BattleStatus.Overturned, verdict, reward, battle.worker());

        address liar = state.workerAt[battle.worker()];
        uint256 slashed = Keepers.punish(state, terms, liar);
        if (battle.isEcho()) {
            emit Events.EchoBattleOverturned(
                battleId,
                liar,
                msg.sender,
                verdict,
                slashed,
                reward,
                state.bots[reward].genes()
            );
        } else {
            emit Events.BattleOverturned(battleId, liar, msg.sender, verdict, slashed);
        }
        terms.bots.award(reward, champion, tally.fighters);
    }

    function resolve(State storage state, Terms memory terms, uint32 battleId, bytes calldata signature) public {
        Battle battle = _battleOpenFor(state, terms.margin + terms.gracePeriod, battleId);
        bytes32 seed = Battles.seedOf(battleId, terms.beacon.record(Battles.roundOf(terms, battle), signature));
        Verdict verdict = Replays.verdictOf(IArena(address(this)), battleId, seed);
        Settling.conclude(state, terms, battleId, seed, verdict, BattleStatus.Resolved, Keepers.callerNumber(state));
    }

    function voidBattle(State storage state, Terms memory terms, uint32 battleId) public {
        Battle battle = _battleOpenFor(state, VOID_AFTER_SECONDS, battleId);
        Battles.close(state, battleId, battle.withOutcome(BattleStatus.Voided, battle.verdict(), 0, battle.worker()));
        --state.idsSetAside;
        for (uint256 place = 0; place < battle.ticketCount(); ++place) {
            uint32 ticket = battle.ticket(place);
            Queue.release(state, ticket);
            state.credit[terms.bots.ownerOf(ticket)] += Pricing.paidBy(state, ticket).entryFee;
        }
        if (battle.isEcho()) emit Events.EchoBattleVoided(battleId);
        else emit Events.BattleVoided(battleId);
    }

    /// @dev Of a bot's word, only wins and losses depend on the verdict: heat and cooldowns are right already.
    function _rescore(
        State storage state,
        Battle battle,
        Standing lie,
        Standing truth
    ) private returns (Settling.Tally memory tally) {
        tally.fighters = new uint256[](battle.ticketCount() * Queue.squadSize(state, battle.ticket(0)));
        uint256 count = 0;
        for (uint256 place = 0; place < battle.ticketCount(); ++place) {
            for (uint256 id = battle.ticket(place); id != 0; id = state.bots[id].link()) {
                Bot bot = state.bots[id];
                state.bots[id] = bot.withoutResult(lie.boutsWon(place)).withResult(truth.boutsWon(place));
                tally.totalPower += bot.genes().power();
                tally.fighters[count++] = id;
            }
        }
    }

    function _battleOpenFor(
        State storage state,
        uint256 duration,
        uint32 battleId
    ) private view returns (Battle battle) {
        battle = _battleIn(state, BattleStatus.Open, battleId);
        uint256 allowedAt = battle.startedAt() + duration;
        require(block.timestamp >= allowedAt, Errors.TooEarly(battleId, allowedAt));
    }

    function _battleIn(State storage state, BattleStatus status, uint32 battleId) private view returns (Battle battle) {
        battle = state.battles[battleId];
        require(battle.status() == status, Errors.WrongBattleStatus(battleId, battle.status()));
    }
}
