// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";
import {IArena, Keeper} from "../interfaces/IArena.sol";
import {Treasury} from "./Treasury.sol";

/// @notice Who may send results, and what they stand to lose.
abstract contract Keepers is Treasury {
    /// @dev A keeper, or anyone else who has started or resolved a battle.
    struct Worker {
        bool admitted;
        uint40 bondLockedUntil;
        uint128 bond;
        /// Stands for its address in a battle's word, where no address would fit.
        uint32 number;
    }

    address payable private constant BURN_ADDRESS = payable(0x000000000000000000000000000000000000dEaD);

    mapping(address account => Worker) private _workers;
    /// @notice The address behind a battle's `worker`.
    mapping(uint32 number => address) public workerAt;
    uint32 private _workerCount;

    /// @inheritdoc IArena
    function admitKeeper(address keeper) external onlyOwner {
        _workers[keeper].admitted = true;
        emit KeeperAdmitted(keeper);
    }

    /// @inheritdoc IArena
    function removeKeeper(address keeper) external onlyOwner {
        require(_workers[keeper].admitted, NotKeeper(keeper));
        _remove(keeper);
    }

    /// @inheritdoc IArena
    function postBond(address keeper) external payable {
        // Ether posted for a mistyped address could never come back.
        require(_workers[keeper].admitted, NotKeeper(keeper));
        _workers[keeper].bond += SafeCast.toUint128(msg.value);
        emit BondPosted(keeper, msg.value);
    }

    /// @inheritdoc IArena
    function withdrawBond(uint256 amount, address payable to) external {
        Worker storage keeper = _workers[msg.sender];
        require(block.timestamp >= keeper.bondLockedUntil, BondLocked(keeper.bondLockedUntil));
        require(amount <= keeper.bond, BondTooSmall(keeper.bond, amount));
        keeper.bond -= uint128(amount);
        emit BondWithdrawn(msg.sender, to, amount);
        _send(to, amount);
    }

    /// @inheritdoc IArena
    function keeperOf(address keeper) external view returns (Keeper memory) {
        Worker storage worker = _workers[keeper];
        return Keeper(worker.admitted, worker.bondLockedUntil, worker.bond);
    }

    /// @dev Checks that the caller may settle, and holds its bond for as long as what it settles now can be disputed.
    function _stakeBond() internal {
        Worker storage keeper = _workers[msg.sender];
        require(keeper.admitted, NotKeeper(msg.sender));
        require(keeper.bond >= _bond, BondTooSmall(keeper.bond, _bond));
        keeper.bondLockedUntil = uint40(block.timestamp + _disputeWindow);
    }

    /// @dev Half goes to the caller and half is burnt, so that disputing one's own lie loses money.
    function _punish(address liar) internal returns (uint256 slashed) {
        Worker storage keeper = _workers[liar];
        if (keeper.admitted) _remove(liar);
        slashed = Math.min(keeper.bond, _slash);
        keeper.bond -= uint128(slashed);
        creditOf[msg.sender] += slashed / 2;
        _send(BURN_ADDRESS, slashed - slashed / 2);
    }

    function _callerNumber() internal returns (uint32 number) {
        number = _workers[msg.sender].number;
        if (number == 0) {
            number = ++_workerCount;
            _workers[msg.sender].number = number;
            workerAt[number] = msg.sender;
        }
    }

    function _callerIsKeeper() internal view returns (bool) {
        Worker storage keeper = _workers[msg.sender];
        return keeper.admitted && keeper.bond >= _bond;
    }

    function _remove(address keeper) private {
        _workers[keeper].admitted = false;
        emit KeeperRemoved(keeper);
    }
}
