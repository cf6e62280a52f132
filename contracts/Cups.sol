// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IERC721} from "@openzeppelin/contracts/token/ERC721/IERC721.sol";
import {Address} from "@openzeppelin/contracts/utils/Address.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {Multicall} from "@openzeppelin/contracts/utils/Multicall.sol";
import {Rounds} from "./beacon/Rounds.sol";
import {Blocks} from "./cups/Blocks.sol";
import {Cup, MAX_PLACES, Seat} from "./cups/Cup.sol";
import {IAnyArena} from "./cups/IAnyArena.sol";
import {Field, Fight, Knockout} from "./cups/Knockout.sol";
import {EntryRules, Legality} from "./cups/Legality.sol";
import {Tables} from "./generated/Tables.sol";
import {Parameters} from "./interfaces/IArena.sol";
import {IBeacon} from "./interfaces/IBeacon.sol";
import {
    CupEntryView,
    CupFormat,
    CupLeague,
    CupProgress,
    CupStatus,
    CupTerms,
    CupView,
    ICups,
    Opening,
    RunningCup,
    SealedEntry
} from "./interfaces/ICups.sol";
import {BattleInputs, IReferee} from "./interfaces/IReferee.sol";
import {Draw} from "./rules/Draw.sol";
import {Lineup, LineupLib} from "./types/Lineup.sol";
import {Verdict} from "./types/Verdict.sol";

/// @dev `multicall` is not payable, so it cannot spend one payment twice. It lets a refund take one confirmation.
contract Cups is ICups, Multicall {
    using Knockout for Field;
    using Knockout for Fight;
    using Legality for EntryRules;

    uint256 private constant MAX_NOTICE = 14 days;
    uint256 private constant MAX_TITLE_BYTES = 64;
    uint256 private constant MAX_GUESTS = 128;
    uint256 private constant CIPHERTEXT_BYTES = 160;
    uint256 private constant MAX_RETRACTIONS = 3;
    uint256 private constant GIVE_UP_AFTER = 30 days;

    IAnyArena public immutable arena;
    /// @inheritdoc ICups
    uint256 public immutable runningFee;
    /// @inheritdoc ICups
    bool public immutable allowsStakes;

    IERC721 private immutable _bots;
    IBeacon private immutable _beacon;
    uint256 private immutable _genesisTime;
    uint256 private immutable _period;
    uint256 private immutable _bond;
    uint256 private immutable _margin;
    uint256 private immutable _gracePeriod;
    uint256 private immutable _disputeWindow;

    /// @inheritdoc ICups
    uint32 public cupCount;
    /// @dev Counts whatever is news to a keeper.
    uint64 private _changes;
    /// @inheritdoc ICups
    mapping(address account => uint256) public creditOf;

    CupLeague[] private _leagues;
    mapping(uint32 cupId => Cup) private _cups;
    /// @dev In no order. Each cup in it knows its own place.
    uint32[] private _running;

    constructor(IAnyArena arena_, IReferee[] memory referees, uint96 runningFee_, bool allowsStakes_) {
        (arena, runningFee, allowsStakes) = (arena_, runningFee_, allowsStakes_);
        (_bots, _beacon) = (arena_.bots(), arena_.beacon());
        (_genesisTime, _period) = (_beacon.genesisTime(), _beacon.period());
        Parameters memory parameters = arena_.parameters();
        (_bond, _margin) = (parameters.bond, parameters.margin);
        (_gracePeriod, _disputeWindow) = (parameters.gracePeriod, parameters.disputeWindow);

        for (uint256 i = 0; i < referees.length; ++i) {
            IReferee referee = referees[i];
            uint8 squadSize = referee.squadSize();
            require(squadSize != 0 && squadSize <= LineupLib.MAX_SQUAD, InvalidReferee(address(referee)));
            _leagues.push(CupLeague(referee, squadSize, referee.tacticsCount(), address(referee).codehash));
        }
    }

    // Hosts and entrants

    /// @inheritdoc ICups
    function host(CupTerms calldata terms, SealedEntry calldata own) external payable returns (uint32 cupId) {
        require(!arena.paused(), EnforcedPause());
        _requireValid(terms);

        cupId = ++cupCount;
        Cup storage cup = _cups[cupId];
        cup.terms = terms;
        (cup.progress.host, cup.progress.status) = (msg.sender, CupStatus.Open);
        emit CupHosted(cupId, msg.sender, terms, _timelockRound(cup));

        uint256 due = terms.prize + (terms.hostPaysFees ? terms.places * runningFee : 0);
        if (own.ciphertext.length != 0) due += _enter(cupId, cup, own);
        require(msg.value == due, WrongPayment(msg.value, due));
    }

    /// @inheritdoc ICups
    function enter(uint32 cupId, SealedEntry calldata entry) external payable {
        require(!arena.paused(), EnforcedPause());
        uint256 due = _enter(cupId, _takingEntries(cupId), entry);
        require(msg.value == due, WrongPayment(msg.value, due));
    }

    /// @inheritdoc ICups
    function change(uint32 cupId, SealedEntry calldata entry) external {
        Cup storage cup = _takingEntries(cupId);
        _seal(cupId, cup, _retract(cupId, cup), entry);
    }

    /// @inheritdoc ICups
    function leaveCup(uint32 cupId, address payable refundTo) external {
        Cup storage cup = _takingEntries(cupId);
        uint256 entry = _retract(cupId, cup);

        uint256 last = --cup.progress.entryCount;
        cup.entries[entry] = cup.entries[last];
        delete cup.entries[last];
        delete cup.words[msg.sender];
        if (last == 1) _stopRunning(cup);

        uint256 refund = _priceOfEntry(cup);
        emit CupLeft(cupId, msg.sender, refund);
        if (refund != 0) _pay(refundTo, refund);
    }

    /// @inheritdoc ICups
    function callOff(uint32 cupId) external {
        Cup storage cup = _cups[cupId];
        CupStatus status = cup.progress.status;
        require(status == CupStatus.Open || status == CupStatus.Drawn, WrongCupStatus(cupId, status));
        require(_mayCallOff(cup), CannotCallOff(cupId));
        _callOff(cupId, cup);
    }

    /// @inheritdoc ICups
    function withdraw(address payable to) external {
        uint256 amount = creditOf[msg.sender];
        require(amount != 0, NothingToWithdraw(msg.sender));
        creditOf[msg.sender] = 0;
        emit CupCreditWithdrawn(msg.sender, to, amount);
        _pay(to, amount);
    }

    // Work

    /// @inheritdoc ICups
    function open(uint32 cupId, bytes calldata signature, Opening[] calldata openings) external {
        Cup storage cup = _cupIn(CupStatus.Open, cupId);
        require(cup.isClosed(), EntriesNotClosed(cupId, cup.terms.closesAt));
        require(cup.progress.entryCount >= 2, TooFewEntries(cupId));
        require(!cup.hasOpeningEnded(), OpeningEnded(cupId));

        EntryRules memory rules = _entryRules(cup);
        uint256 count = 0;
        for (uint256 i = 0; i < openings.length; ++i) {
            if (cup.isOpened(openings[i].entry)) continue;
            _open(cupId, cup, rules, openings[i]);
            ++count;
        }

        if (cup.isAllOpened()) {
            _endOpeningAt(cupId, cup, block.timestamp);
        } else if (cup.progress.openingEndsAt == 0 && _findRound(_timelockRound(cup), signature)) {
            // Not from the round's own time: if drand were down, whoever opened their own entry would take the pot.
            _endOpeningAt(cupId, cup, block.timestamp + (cup.holdsPot() ? _disputeWindow : _gracePeriod));
        }
        if (count != 0) _payCaller(cupId, count * _smallShare());
    }

    /// @inheritdoc ICups
    function draw(uint32 cupId) external {
        Cup storage cup = _cupIn(CupStatus.Open, cupId);
        require(cup.hasOpeningEnded(), OpeningNotEnded(cupId));

        CupProgress storage progress = cup.progress;
        uint64 legal = progress.legal;
        bool hasFights = legal != 0 && legal & (legal - 1) != 0;
        (progress.status, progress.drawn) = (CupStatus.Drawn, true);
        if (hasFights) progress.seedRound = _seedRound(cupId, progress.openingEndsAt);
        emit CupDrawn(cupId, progress.seedRound);
        _payCaller(cupId, progress.entryCount * _smallShare());

        if (legal == 0) _callOff(cupId, cup);
        else if (!hasFights) _crown(cupId, cup, uint8(Math.log2(legal)));
    }

    /// @inheritdoc ICups
    function judge(uint32 cupId, bytes calldata signature, uint8 upTo) external {
        Cup storage cup = _cupIn(CupStatus.Drawn, cupId);
        CupProgress storage progress = cup.progress;
        require(upTo > progress.judged, AlreadyJudged(cupId, progress.judged));

        bytes32 randomness = _beacon.record(progress.seedRound, signature);
        Field memory field = _fieldAfter(cupId, cup, randomness, progress.judged);
        // A fight earns the shares of those whom it puts out. The champion's pays for recording the round.
        uint256 shares = field.fought == 0 ? 1 : 0;
        while (field.fought < upTo && !field.isDecided()) {
            (uint8 index, Fight memory fight) = (field.fought, field.nextFight());
            (Verdict verdict, ) = _leagues[cup.terms.league].referee.replay(_inputsOf(cup, fight));
            progress.verdicts |= uint128(Verdict.unwrap(verdict)) << (3 * index);
            shares += fight.size - 1;
            uint8 winner = field.advance(fight, verdict);
            emit CupFightJudged(cupId, index, randomness, verdict, winner);
        }
        progress.judged = field.fought;
        _payCaller(cupId, shares * _judgingShare());

        if (field.isDecided()) _crown(cupId, cup, field.line[field.head]);
    }

    // Views

    /// @inheritdoc ICups
    function leagues() external view returns (CupLeague[] memory) {
        return _leagues;
    }

    /// @inheritdoc ICups
    function cupsOf(uint32[] calldata ids) external view returns (uint40 time, CupView[] memory cups) {
        cups = new CupView[](ids.length);
        for (uint256 i = 0; i < ids.length; ++i) {
            (Cup storage cup, CupView memory shown) = (_cups[ids[i]], cups[i]);
            (shown.terms, shown.progress, shown.league) = (cup.terms, cup.progress, _leagues[cup.terms.league]);
            shown.timelockRound = _timelockRound(cup);
            if (cup.progress.seedRound != 0) shown.randomness = _beacon.randomnessOf(cup.progress.seedRound);
            shown.entries = new CupEntryView[](cup.progress.entryCount);
            for (uint256 entry = 0; entry < shown.entries.length; ++entry) {
                Seat memory seat = cup.entries[entry];
                shown.entries[entry] = CupEntryView(seat.entrant, seat.sealedIn, cup.words[seat.entrant]);
            }
        }
        return (uint40(block.timestamp), cups);
    }

    /// @inheritdoc ICups
    function fightOf(uint32 cupId, uint8 fight) external view returns (uint8[4] memory, BattleInputs memory) {
        Cup storage cup = _cups[cupId];
        bytes32 randomness = _beacon.randomnessOf(cup.progress.seedRound);
        uint256 known = cup.progress.judged + (cup.progress.status == CupStatus.Drawn ? 1 : 0);
        require(fight < known && randomness != 0, NoSuchFight(cupId, fight));
        Fight memory found = _fieldAfter(cupId, cup, randomness, fight).nextFight();
        return (found.entries, _inputsOf(cup, found));
    }

    /// @inheritdoc ICups
    function running(uint256 cursor, uint256 limit) external view returns (RunningCup[] memory cups, uint256 next) {
        cups = new RunningCup[](Math.min(limit, Math.saturatingSub(_running.length, cursor)));
        for (uint256 i = 0; i < cups.length; ++i) {
            uint32 cupId = _running[cursor + i];
            cups[i] = RunningCup(cupId, uint40(_dueAt(_cups[cupId])));
        }
        return (cups, cursor + cups.length < _running.length ? cursor + cups.length : 0);
    }

    /// @inheritdoc ICups
    function pulse(
        address account,
        address lens,
        bytes calldata question
    ) external view returns (uint40 time, bytes32 digest, bytes memory answer) {
        if (question.length != 0) answer = Address.functionStaticCall(lens, question);
        return (uint40(block.timestamp), keccak256(abi.encode(_changes, creditOf[account])), answer);
    }

    // Entries

    /// @return due What the caller must now be made to pay.
    function _enter(uint32 cupId, Cup storage cup, SealedEntry calldata entry) private returns (uint256 due) {
        require(cup.words[msg.sender] == 0, AlreadyInCup(cupId, msg.sender));
        require(cup.admitsCaller(cupId, entry.pass), NotInvited(cupId, msg.sender));
        uint256 place = cup.progress.entryCount++;
        if (place == 1) _startRunning(cupId, cup);
        _seal(cupId, cup, place, entry);
        return _priceOfEntry(cup);
    }

    /// @dev A seal that another entry has is taken too: refusing it would let a front-runner keep an entrant out.
    function _seal(uint32 cupId, Cup storage cup, uint256 place, SealedEntry calldata entry) private {
        require(entry.seal != 0 && entry.ciphertext.length == CIPHERTEXT_BYTES, MalformedSeal());
        uint64 round = _timelockRound(cup);
        require(entry.round == round, WrongTimelockRound(entry.round, round));

        cup.entries[place] = Seat(msg.sender, Blocks.number());
        cup.words[msg.sender] = entry.seal;
        if (cup.terms.format == CupFormat.OwnBots) cup.progress.lastBot = arena.botCount();
        emit CupEntered(cupId, msg.sender, entry.seal, entry.ciphertext);
    }

    /// @dev Keepers find a ciphertext among its entrant's logs in its block. With no limit, an entrant could make those
    /// too many for a node to return, be the only one opened, and take the pot.
    /// @return entry The caller's, which is about to be changed or given up.
    function _retract(uint32 cupId, Cup storage cup) private returns (uint256 entry) {
        require(cup.words[msg.sender] != 0, NotInCup(cupId, msg.sender));
        require(++cup.retractions[msg.sender][Blocks.number()] <= MAX_RETRACTIONS, TooManyChanges());
        while (cup.entries[entry].entrant != msg.sender) ++entry;
    }

    function _open(uint32 cupId, Cup storage cup, EntryRules memory rules, Opening calldata opening) private {
        uint8 entry = opening.entry;
        require(entry < cup.progress.entryCount && cup.fits(cupId, opening), WrongOpening(cupId, entry));

        address entrant = cup.entries[entry].entrant;
        Lineup lineup = rules.lineupOf(entrant, opening);
        cup.words[entrant] = bytes32(Lineup.unwrap(lineup));
        cup.progress.opened |= uint64(1) << entry;
        if (lineup.isLegal()) {
            cup.progress.legal |= uint64(1) << entry;
            if (rules.format == CupFormat.OwnBots) rules.field(lineup);
        }
        emit CupEntryOpened(cupId, entrant, lineup);
    }

    function _endOpeningAt(uint32 cupId, Cup storage cup, uint256 time) private {
        cup.progress.openingEndsAt = uint40(time);
        ++_changes;
        emit CupOpeningTimed(cupId, uint40(time));
    }

    function _findRound(uint64 round, bytes calldata signature) private returns (bool recorded) {
        return (signature.length == 0 ? _beacon.randomnessOf(round) : _beacon.record(round, signature)) != 0;
    }

    function _startRunning(uint32 cupId, Cup storage cup) private {
        cup.progress.runningPlace = uint32(_running.length);
        _running.push(cupId);
        ++_changes;
    }

    function _stopRunning(Cup storage cup) private {
        (uint32 place, uint32 last) = (cup.progress.runningPlace, _running[_running.length - 1]);
        (_running[place], _cups[last].progress.runningPlace) = (last, place);
        _running.pop();
        ++_changes;
    }

    // Endings and money

    function _crown(uint32 cupId, Cup storage cup, uint8 entry) private {
        address champion = cup.entries[entry].entrant;
        uint256 pot = cup.terms.prize + uint256(cup.terms.stake) * cup.progress.entryCount;
        (cup.progress.status, cup.progress.champion) = (CupStatus.Won, entry);
        emit CupWon(cupId, champion, pot);
        _credit(cupId, champion, pot);
        _end(cupId, cup, 0, 0);
    }

    function _callOff(uint32 cupId, Cup storage cup) private {
        cup.progress.status = CupStatus.CalledOff;
        emit CupCalledOff(cupId);
        _end(cupId, cup, cup.terms.stake, cup.terms.prize);
    }

    /// @dev Gives back this much of each stake and of the prize, and every part of a fee that was not spent.
    function _end(uint32 cupId, Cup storage cup, uint256 stake, uint256 prize) private {
        CupProgress storage progress = cup.progress;
        progress.endedAt = uint40(block.timestamp);
        if (progress.entryCount >= 2) _stopRunning(cup);

        bool hostPaid = cup.terms.hostPaysFees;
        uint256 forHost = prize + (hostPaid ? (cup.terms.places - progress.entryCount) * runningFee : 0);
        for (uint256 entry = 0; entry < progress.entryCount; ++entry) {
            uint256 unspent = runningFee;
            if (cup.isOpened(entry)) unspent -= _smallShare();
            if (progress.drawn) unspent -= _smallShare();
            if (progress.judged != 0 && cup.isLegal(entry)) unspent -= _judgingShare();

            if (hostPaid) forHost += unspent;
            uint256 refund = hostPaid ? stake : stake + unspent;
            if (refund != 0) _credit(cupId, cup.entries[entry].entrant, refund);
        }
        _credit(cupId, progress.host, forHost);
    }

    function _payCaller(uint32 cupId, uint256 amount) private {
        ++_changes;
        _credit(cupId, msg.sender, amount);
    }

    function _credit(uint32 cupId, address account, uint256 amount) private {
        if (amount == 0) return;
        creditOf[account] += amount;
        emit CupCredited(cupId, account, amount);
    }

    function _pay(address payable to, uint256 amount) private {
        require(to != address(0), PaymentRefused(to));
        (bool success, ) = to.call{value: amount}("");
        require(success, PaymentRefused(to));
    }

    function _priceOfEntry(Cup storage cup) private view returns (uint256) {
        return cup.terms.stake + (cup.terms.hostPaysFees ? 0 : runningFee);
    }

    /// @dev Of one fee: the pay for opening its entry, and again for the draw.
    function _smallShare() private view returns (uint256) {
        return runningFee / 8;
    }

    function _judgingShare() private view returns (uint256) {
        return runningFee - 2 * _smallShare();
    }

    // Checks

    function _requireValid(CupTerms calldata terms) private view {
        uint256 guests = terms.guests.length;
        uint256 closesAt = terms.closesAt;
        require(closesAt > block.timestamp && closesAt <= block.timestamp + MAX_NOTICE, InvalidCupTerm("closesAt"));
        require(terms.league < _leagues.length, InvalidCupTerm("league"));
        require(terms.places >= 2 && terms.places <= MAX_PLACES, InvalidCupTerm("places"));
        require(terms.generation <= Tables.LAST_GENERATION, InvalidCupTerm("generation"));
        require(bytes(terms.title).length <= MAX_TITLE_BYTES, InvalidCupTerm("title"));
        require(guests != 1 && guests <= MAX_GUESTS, InvalidCupTerm("guests"));
        require(guests == 0 || terms.linkKey == address(0), InvalidCupTerm("linkKey"));
        require(allowsStakes || terms.stake == 0, StakesForbidden());

        CupLeague storage league = _leagues[terms.league];
        require(address(league.referee).codehash == league.codeHash, InvalidReferee(address(league.referee)));
    }

    function _cupIn(CupStatus status, uint32 cupId) private view returns (Cup storage cup) {
        cup = _cups[cupId];
        require(cup.progress.status == status, WrongCupStatus(cupId, cup.progress.status));
    }

    function _takingEntries(uint32 cupId) private view returns (Cup storage cup) {
        cup = _cupIn(CupStatus.Open, cupId);
        require(!cup.isClosed(), EntriesClosed(cupId));
    }

    function _mayCallOff(Cup storage cup) private view returns (bool) {
        CupProgress storage progress = cup.progress;
        if (progress.entryCount < 2) {
            bool nobodyElse = progress.entryCount == 0 || cup.entries[0].entrant == progress.host;
            return cup.isClosed() || (msg.sender == progress.host && nobodyElse);
        }
        // Once opening has its time, and until the draw, the cup waits for no round.
        if (progress.status == CupStatus.Open && progress.openingEndsAt != 0) return false;
        uint64 round = progress.status == CupStatus.Drawn ? progress.seedRound : _timelockRound(cup);
        return block.timestamp >= _timeOf(round) + GIVE_UP_AFTER && _beacon.randomnessOf(round) == 0;
    }

    function _entryRules(Cup storage cup) private view returns (EntryRules memory rules) {
        CupLeague storage league = _leagues[cup.terms.league];
        (rules.format, rules.generation) = (cup.terms.format, cup.terms.generation);
        (rules.squadSize, rules.tacticsCount) = (league.squadSize, league.tacticsCount);
        if (rules.format == CupFormat.OpenDesign) return rules;

        (rules.arena, rules.bots, rules.lastBot) = (arena, _bots, cup.progress.lastBot);
        rules.fielded = new uint256[](cup.progress.entryCount * rules.squadSize);
        for (uint256 entry = 0; cup.progress.legal >> entry != 0; ++entry) {
            if (cup.isLegal(entry)) rules.field(cup.lineupOf(entry));
        }
    }

    // Rounds and fights

    /// @dev If the chain's clock lags, the round is out while entries can still change. A pot gets the longer margin.
    function _timelockRound(Cup storage cup) private view returns (uint64) {
        uint256 time = cup.terms.closesAt + _margin + (cup.holdsPot() ? _gracePeriod : 0);
        return Rounds.firstFrom(time, _genesisTime, _period);
    }

    /// @dev Keepers hold back when the chain's clock lags, and a stranger need not, so a stranger's round lies further on.
    function _seedRound(uint32 cupId, uint256 openingEndedAt) private view returns (uint64) {
        (bool admitted, , uint256 bond) = arena.keeperOf(msg.sender);
        uint256 grace = admitted && bond >= _bond ? 0 : _gracePeriod;
        require(block.timestamp >= openingEndedAt + grace, DrawReserved(cupId, openingEndedAt + grace));
        return Rounds.firstFrom(block.timestamp + _margin + grace, _genesisTime, _period);
    }

    function _timeOf(uint64 round) private view returns (uint256) {
        return _genesisTime + (round - 1) * _period;
    }

    function _dueAt(Cup storage cup) private view returns (uint256) {
        if (cup.progress.status == CupStatus.Drawn) return _timeOf(cup.progress.seedRound);
        uint256 unlocksAt = _timeOf(_timelockRound(cup));
        return cup.progress.openingEndsAt == 0 ? unlocksAt : Math.min(unlocksAt, cup.progress.openingEndsAt);
    }

    /// @dev The bracket is not stored. It follows from the seed and the verdicts, in 42 steps at most.
    function _fieldAfter(
        uint32 cupId,
        Cup storage cup,
        bytes32 randomness,
        uint256 fights
    ) private view returns (Field memory field) {
        field = Knockout.shuffle(Rounds.seedOf(randomness, address(this), cupId), cup.progress.legal);
        while (field.fought < fights) field.advance(field.nextFight(), cup.verdictOf(field.fought));
    }

    function _inputsOf(Cup storage cup, Fight memory fight) private view returns (BattleInputs memory inputs) {
        (inputs.seed, inputs.startedAt) = (fight.seed, cup.terms.closesAt);
        uint256 squadSize = _leagues[cup.terms.league].squadSize;
        for (uint256 place = 0; place < inputs.entrants.length; ++place) {
            Lineup lineup = cup.lineupOf(fight.entries[place]);
            inputs.entrants[place] = fight.entrantAt(place, lineup, squadSize, inputs.startedAt);
        }
        Draw.addLots(inputs.entrants, fight.seed);
    }
}
