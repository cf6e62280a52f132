// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";
import {IArena, Keeper} from "../interfaces/IArena.sol";
import {Treasury} from "./Treasury.sol";

/// @notice Who may send results, and what they stand to lose.
abstract contract Keepers is Treasury {
    address payable private constant BURN_ADDRESS = payable(0x000000000000000000000000000000000000dEaD);

    mapping(address account => Keeper) private _keepers;

    /// @notice Whoever starts or settles a battle gets a number, which fits in the battle's word as no address would.
    mapping(uint32 number => address) public workerAt;
    mapping(address account => uint32) private _workerNumbers;
    uint32 private _workerCount;

    /// @inheritdoc IArena
    function admitKeeper(address keeper) external onlyOwner {
        _keepers[keeper].admitted = true;
        emit KeeperAdmitted(keeper);
    }

    /// @inheritdoc IArena
    function removeKeeper(address keeper) external onlyOwner {
        require(_keepers[keeper].admitted, NotKeeper(keeper));
        _remove(keeper);
    }

    /// @inheritdoc IArena
    function postBond(address keeper) external payable {
        // Ether posted for a mistyped address could never come back.
        require(_keepers[keeper].admitted, NotKeeper(keeper));
        _keepers[keeper].bond += SafeCast.toUint128(msg.value);
        emit BondPosted(keeper, msg.value);
    }

    /// @inheritdoc IArena
    function withdrawBond(uint256 amount, address payable to) external {
        Keeper storage keeper = _keepers[msg.sender];
        require(block.timestamp >= keeper.bondLockedUntil, BondLocked(keeper.bondLockedUntil));
        require(amount <= keeper.bond, BondTooSmall(keeper.bond, amount));
        keeper.bond -= uint128(amount);
        emit BondWithdrawn(msg.sender, to, amount);
        _send(to, amount);
    }

    /// @inheritdoc IArena
    function keeperOf(address keeper) external view returns (Keeper memory) {
        return _keepers[keeper];
    }

    /// @dev Checks that the caller may settle, and holds its bond for as long as what it settles now can be disputed.
    function _stakeBond() internal {
        Keeper storage keeper = _keepers[msg.sender];
        require(keeper.admitted, NotKeeper(msg.sender));
        require(keeper.bond >= _bond, BondTooSmall(keeper.bond, _bond));
        keeper.bondLockedUntil = uint40(block.timestamp + _disputeWindow);
    }

    /// @dev Half goes to the caller and half is burnt, so that disputing one's own lie loses money.
    function _punish(address liar) internal returns (uint256 slashed) {
        Keeper storage keeper = _keepers[liar];
        if (keeper.admitted) _remove(liar);
        slashed = Math.min(keeper.bond, _slash);
        keeper.bond -= uint128(slashed);
        creditOf[msg.sender] += slashed / 2;
        _send(BURN_ADDRESS, slashed - slashed / 2);
    }

    function _callerNumber() internal returns (uint32 number) {
        number = _workerNumbers[msg.sender];
        if (number == 0) {
            number = ++_workerCount;
            _workerNumbers[msg.sender] = number;
            workerAt[number] = msg.sender;
        }
    }

    function _callerIsKeeper() internal view returns (bool) {
        Keeper storage keeper = _keepers[msg.sender];
        return keeper.admitted && keeper.bond >= _bond;
    }

    function _remove(address keeper) private {
        _keepers[keeper].admitted = false;
        emit KeeperRemoved(keeper);
    }
}
