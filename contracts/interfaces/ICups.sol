// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Lineup} from "../types/Lineup.sol";
import {Verdict} from "../types/Verdict.sol";
import {IPaymentErrors} from "./IPaymentErrors.sol";
import {BattleInputs, IReferee} from "./IReferee.sol";

enum CupFormat {
    /// Any build that the Forge could make, of the cup's generation.
    OpenDesign,
    /// Bots that the entrant owns.
    OwnBots
}

/// @notice What a host sets. With no key and no guests, anyone may enter.
struct CupTerms {
    /// At most 14 days ahead. Entries close then, or when the last place is taken.
    uint40 closesAt;
    /// A place in `leagues`.
    uint8 league;
    /// From 2 to 64.
    uint8 places;
    CupFormat format;
    /// Of every build, in open design.
    uint8 generation;
    /// The host pays the running fee of every place.
    bool hostPaysFees;
    /// What each entrant puts in the pot, in wei.
    uint88 stake;
    /// What the host puts in the pot, in wei.
    uint88 prize;
    /// The address of the key in the cup's link.
    address linkKey;
    /// At most 64 bytes.
    string title;
    /// From 2 to 128 addresses, who alone may enter.
    address[] guests;
}

enum CupStatus {
    None,
    /// It takes entries until they close, and openings after that.
    Open,
    /// Opening has ended, and the seed's round is bound.
    Drawn,
    Won,
    CalledOff
}

/// @notice How far a cup has got. An entry is known by its place in the cup's list, which is fixed once entries close.
struct CupProgress {
    address host;
    CupStatus status;
    uint8 entryCount;
    /// How many fights have a verdict.
    uint8 judged;
    /// The champion's entry, once the cup is won.
    uint8 champion;
    /// With own bots, the newest bot when the last entry was sealed. No later one may fight.
    uint32 lastBot;
    /// Where it is in `running`, while it is there.
    uint32 runningPlace;
    /// A bit for each entry that is opened.
    uint64 opened;
    /// A bit for each entry that is opened and legal.
    uint64 legal;
    /// Zero until Cups has found the timelock's round recorded, or all are open.
    uint40 openingEndsAt;
    /// Zero until it is bound, and for ever in a cup with no fights.
    uint64 seedRound;
    /// `draw` has been called, and paid.
    bool drawn;
    /// Three bits for each fight, the first lowest. A field of 63 has the most fights: 42.
    uint128 verdicts;
    uint40 endedAt;
}

/// @notice A league that cups can be held in. The list is fixed at deployment.
struct CupLeague {
    IReferee referee;
    uint8 squadSize;
    uint16 tacticsCount;
    /// Of the Referee when Cups was deployed. Clients know the rules by it.
    bytes32 codeHash;
}

struct SealedEntry {
    /// `keccak256(abi.encode(chain id, Cups, cup id, entrant, squad, tactics, salt))`, of an `Opening`. A host, who
    /// may not know the cup's id yet, can put 0 for it.
    bytes32 seal;
    /// The round that the ciphertext is locked to. It must be the cup's.
    uint64 round;
    /// The squad, tactics and salt, under drand's timelock: exactly 160 bytes. It is emitted, and not stored.
    bytes ciphertext;
    /// In a cup with a link, its key's signature of `keccak256(abi.encode(chain id, Cups, cup id, entrant))`, which
    /// the host does not need. In a cup with guests, one byte: the entrant's place among them.
    bytes pass;
}

struct Opening {
    uint8 entry;
    /// Genes in open design, and ids with own bots. The center comes first, and places beyond the squad are ignored.
    uint32[3] squad;
    uint16 tactics;
    bytes16 salt;
}

struct CupEntryView {
    address entrant;
    /// The block whose `CupEntered` has the ciphertext, by the number that the chain's nodes give it.
    uint64 sealedIn;
    /// The seal, and once the entry is opened its `Lineup`.
    bytes32 word;
}

struct CupView {
    CupTerms terms;
    CupProgress progress;
    CupLeague league;
    uint64 timelockRound;
    /// Of the seed's round. Zero until the Beacon has it.
    bytes32 randomness;
    CupEntryView[] entries;
}

struct RunningCup {
    uint32 id;
    /// Nobody has work in it before this time.
    uint40 dueAt;
}

/// @notice Knock-outs among people who chose to meet. Entries are sealed, every fight is judged on-chain, and all money
/// is pulled. It has no admin, and writes nothing to its arena.
/// @dev A cup's steps are `host`, `enter`, `open`, `draw` and `judge`. Of each running fee, an eighth pays for opening
/// the entry, an eighth for the draw and the rest for judging. What is not spent is credited to its payer at the end.
interface ICups is IPaymentErrors {
    event CupHosted(uint32 indexed cupId, address indexed host, CupTerms terms, uint64 timelockRound);
    /// @notice An entry was added to the end of the list, or changed in its place.
    event CupEntered(uint32 indexed cupId, address indexed entrant, bytes32 seal, bytes ciphertext);
    /// @notice The last entry of the list takes the place of the one that left.
    event CupLeft(uint32 indexed cupId, address indexed entrant, uint256 refund);
    event CupEntryOpened(uint32 indexed cupId, address indexed entrant, Lineup lineup);
    /// @notice It comes a second time if the last entry is opened before the time is up.
    event CupOpeningTimed(uint32 indexed cupId, uint40 endsAt);
    /// @param seedRound Zero if fewer than two entries are legal, which ends the cup.
    event CupDrawn(uint32 indexed cupId, uint64 seedRound);
    /// @param randomness Of the seed's round.
    event CupFightJudged(uint32 indexed cupId, uint8 fight, bytes32 randomness, Verdict verdict, uint8 winner);
    event CupWon(uint32 indexed cupId, address indexed champion, uint256 pot);
    event CupCalledOff(uint32 indexed cupId);
    /// @notice A pot, a refund or pay for work.
    event CupCredited(uint32 indexed cupId, address indexed account, uint256 amount);
    event CupCreditWithdrawn(address indexed account, address to, uint256 amount);

    error EnforcedPause();
    error InvalidReferee(address referee);
    /// @param term The name of a field of `CupTerms`.
    error InvalidCupTerm(string term);
    error StakesForbidden();
    error WrongCupStatus(uint32 cupId, CupStatus status);
    error EntriesClosed(uint32 cupId);
    error EntriesNotClosed(uint32 cupId, uint256 closesAt);
    error NotInvited(uint32 cupId, address account);
    error AlreadyInCup(uint32 cupId, address account);
    error NotInCup(uint32 cupId, address account);
    /// @notice An entrant can change or leave three times in one block.
    error TooManyChanges();
    /// @notice The seal is zero, or the ciphertext is not 160 bytes.
    error MalformedSeal();
    error WrongTimelockRound(uint64 given, uint64 wanted);
    error TooFewEntries(uint32 cupId);
    error WrongOpening(uint32 cupId, uint8 entry);
    error OpeningEnded(uint32 cupId);
    error OpeningNotEnded(uint32 cupId);
    error DrawReserved(uint32 cupId, uint256 until);
    error AlreadyJudged(uint32 cupId, uint8 judged);
    error NoSuchFight(uint32 cupId, uint8 fight);
    error CannotCallOff(uint32 cupId);

    // Hosts and entrants

    /// @notice Creates a cup, for exactly its prize, the fees that the host takes on, and the price of `own`.
    /// @param own The host's own entry, or one with no ciphertext.
    function host(CupTerms calldata terms, SealedEntry calldata own) external payable returns (uint32 cupId);

    /// @notice Takes a place, for exactly the stake and, unless the host pays it, the running fee.
    function enter(uint32 cupId, SealedEntry calldata entry) external payable;

    /// @notice Replaces the caller's entry, until entries close. It needs no pass, and no pause affects it.
    function change(uint32 cupId, SealedEntry calldata entry) external;

    /// @notice Gives up the caller's place, until entries close, and sends all that it paid to `refundTo`.
    function leaveCup(uint32 cupId, address payable refundTo) external;

    /// @notice Ends a cup with no champion, and credits everyone with what they put in. Its host may, while nobody else
    /// is entered. Anyone may if it closed with fewer than two entries, or if a round that it needs is 30 days overdue
    /// and not recorded.
    function callOff(uint32 cupId) external;

    /// @notice Sends the caller's credit: pots, refunds and pay for work.
    function withdraw(address payable to) external;

    // Work, which is open to anyone and paid

    /// @notice Opens entries, once they have closed, and skips those that are open. The first call that finds the
    /// timelock's round recorded starts the time for opening: the arena's grace period, or its dispute window if the
    /// cup has a stake or a prize.
    /// @param signature Of the timelock's round, or empty. It is not needed if this call leaves no entry sealed.
    function open(uint32 cupId, bytes calldata signature, Opening[] calldata openings) external;

    /// @notice Once opening has ended, binds the seed to the round that lies a margin ahead. A keeper of the arena may at
    /// once. Anyone else may after the grace period, and the round then lies a grace period further ahead. With one legal
    /// entry it crowns that one, and with none it calls the cup off; anyone may do those at once.
    function draw(uint32 cupId) external;

    /// @notice Has the Referee judge the next fights, until `upTo` have a verdict. The last one credits the pot.
    /// @param signature Of the seed's round. It may be empty if the Beacon knows the round.
    function judge(uint32 cupId, bytes calldata signature, uint8 upTo) external;

    // Views

    /// @notice Cups are numbered from 1, with no gaps.
    function cupCount() external view returns (uint32);

    /// @notice What a place costs to run, in wei.
    function runningFee() external view returns (uint256);

    function allowsStakes() external view returns (bool);

    function creditOf(address account) external view returns (uint256);

    function leagues() external view returns (CupLeague[] memory);

    /// @notice All that is known of these cups. One that does not exist has the status `None`.
    function cupsOf(uint32[] calldata ids) external view returns (uint40 time, CupView[] memory cups);

    /// @notice What the Referee is handed for a fight that is judged or next, once the seed's round is recorded.
    /// @return entries Whose each of the four places is. A best of three has its two entries twice.
    function fightOf(
        uint32 cupId,
        uint8 fight
    ) external view returns (uint8[4] memory entries, BattleInputs memory inputs);

    /// @notice A page of the cups that have two entries or more and have not ended: all that can need a keeper. Begin
    /// with cursor 0, and read every page at one block; `next` is 0 after the last.
    function running(uint256 cursor, uint256 limit) external view returns (RunningCup[] memory cups, uint256 next);

    /// @notice Lets an idle keeper see at a fixed cost that no cup has news for it, and ask the arena's Lens the same in
    /// the same request. Within one chain, the digest changes with `running`, with all work, and with the account's credit.
    /// @param question A call to make of `lens`, or empty.
    function pulse(
        address account,
        address lens,
        bytes calldata question
    ) external view returns (uint40 time, bytes32 digest, bytes memory answer);
}
