// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IArena} from "botarena/contracts/interfaces/IArena.sol";
import {ICups, SealedEntry} from "botarena/contracts/interfaces/ICups.sol";

interface IBots {
    function transferFrom(address from, address to, uint256 id) external;
}

/// @notice Friends who own bots together. Any member may send them to fight, and prizes are shared equally.
contract Guild {
    IArena public immutable arena;
    ICups public immutable cups;
    /// The first member. Only the leader may give a bot away.
    address public immutable leader;
    uint256 public immutable memberCount;

    mapping(address account => bool) public isMember;
    /// Each member's share of all the prizes so far, and how much of it each has taken.
    uint256 public share;
    mapping(address member => uint256) public taken;

    error NotAllowed(address caller);
    error ListedTwice(address member);
    error PaymentRefused(address member);

    modifier onlyMember() {
        require(isMember[msg.sender], NotAllowed(msg.sender));
        _;
    }

    constructor(IArena arena_, ICups cups_, address[] memory members) {
        (arena, cups, leader, memberCount) = (arena_, cups_, members[0], members.length);
        for (uint256 i = 0; i < members.length; ++i) {
            require(!isMember[members[i]], ListedTwice(members[i]));
            isMember[members[i]] = true;
        }
    }

    /// @notice Whatever the guild is paid is shared.
    receive() external payable {
        share += msg.value / memberCount;
    }

    /// @notice The member pays the fee, and a reward goes to the guild.
    function fight(uint8 league, uint32[] calldata squad, uint16 tactics) external payable onlyMember {
        arena.enter{value: msg.value}(league, squad, tactics);
    }

    /// @param entry Sealed off-chain by `sealEntry`, with the guild as its entrant.
    function enterCup(uint32 cupId, SealedEntry calldata entry) external payable onlyMember {
        cups.enter{value: msg.value}(cupId, entry);
    }

    function giveAway(uint256 bot, address to) external {
        require(msg.sender == leader, NotAllowed(msg.sender));
        IBots(arena.bots()).transferFrom(address(this), to, bot);
    }

    /// @notice Fetches what cups owe the guild, and sends the caller's share.
    function collect() external onlyMember {
        if (cups.creditOf(address(this)) != 0) cups.withdraw(payable(this));
        uint256 amount = share - taken[msg.sender];
        taken[msg.sender] = share;
        (bool paid, ) = msg.sender.call{value: amount}("");
        require(paid, PaymentRefused(msg.sender));
    }
}
