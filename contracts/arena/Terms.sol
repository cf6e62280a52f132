// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Ownable, Ownable2Step} from "@openzeppelin/contracts/access/Ownable2Step.sol";
import {Rounds} from "../beacon/Rounds.sol";
import {Bots} from "../Bots.sol";
import {IArena, Parameters} from "../interfaces/IArena.sol";
import {IArtwork} from "../interfaces/IArtwork.sol";
import {IBeacon} from "../interfaces/IBeacon.sol";

/// @notice What is fixed at deployment.
abstract contract Terms is IArena, Ownable2Step {
    uint256 public constant VOID_AFTER = 30 days;
    uint256 internal constant TICKETS_A_BATTLE = 4;

    Bots public immutable bots;
    IBeacon public immutable beacon;

    uint256 internal immutable _entryFee;
    uint256 internal immutable _starterPrice;
    uint256 internal immutable _keeperShare;
    uint256 internal immutable _bond;
    uint256 internal immutable _slash;
    uint256 internal immutable _spreadStep;
    uint256 internal immutable _margin;
    uint256 internal immutable _disputeWindow;
    uint256 internal immutable _gracePeriod;
    uint256 internal immutable _cooldownMinute;
    // Copies of the Beacon's, which save a call in every batch.
    uint256 private immutable _genesisTime;
    uint256 private immutable _period;

    constructor(Parameters memory terms, IBeacon beacon_, IArtwork artwork, address admin) Ownable(admin) {
        // Four wallets can buy a certain reward for four fees, and one of them may be the keeper.
        uint256 fees = TICKETS_A_BATTLE * terms.entryFee;
        require(fees > uint256(terms.keeperShare) + terms.starterPrice, InvalidParameter("entryFee"));
        require(terms.slash != 0 && terms.slash <= terms.bond, InvalidParameter("slash"));
        require(terms.spreadStep != 0, InvalidParameter("spreadStep"));
        require(terms.margin != 0, InvalidParameter("margin"));
        require(terms.disputeWindow != 0, InvalidParameter("disputeWindow"));
        require(uint256(terms.margin) + terms.gracePeriod < VOID_AFTER, InvalidParameter("gracePeriod"));
        require(terms.cooldownMinute != 0, InvalidParameter("cooldownMinute"));

        bots = new Bots(artwork);
        beacon = beacon_;
        (_genesisTime, _period) = (beacon_.genesisTime(), beacon_.period());
        _entryFee = terms.entryFee;
        _starterPrice = terms.starterPrice;
        _keeperShare = terms.keeperShare;
        _bond = terms.bond;
        _slash = terms.slash;
        _spreadStep = terms.spreadStep;
        _margin = terms.margin;
        _disputeWindow = terms.disputeWindow;
        _gracePeriod = terms.gracePeriod;
        _cooldownMinute = terms.cooldownMinute;
    }

    /// @inheritdoc IArena
    function parameters() external view returns (Parameters memory) {
        return
            Parameters({
                entryFee: uint96(_entryFee),
                starterPrice: uint96(_starterPrice),
                keeperShare: uint96(_keeperShare),
                bond: uint96(_bond),
                slash: uint96(_slash),
                spreadStep: uint32(_spreadStep),
                margin: uint32(_margin),
                disputeWindow: uint32(_disputeWindow),
                gracePeriod: uint32(_gracePeriod),
                cooldownMinute: uint32(_cooldownMinute)
            });
    }

    /// @dev The round that a battle is bound to.
    function _roundOf(uint256 startedAt) internal view returns (uint64) {
        return Rounds.firstFrom(startedAt + _margin, _genesisTime, _period);
    }
}
