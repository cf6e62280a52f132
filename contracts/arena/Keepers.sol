// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";
import {IArenaErrors as Errors} from "../interfaces/IArenaErrors.sol";
import {IArenaEvents as Events} from "../interfaces/IArenaEvents.sol";
import {Account, State, Terms} from "./State.sol";
import {Treasury} from "./Treasury.sol";

/// @notice Who may send results, and what they stand to lose.
library Keepers {
    address payable private constant BURN_ADDRESS = payable(0x000000000000000000000000000000000000dEaD);

    function remove(State storage state, address keeper) internal {
        _admitted(state, keeper).admitted = false;
        emit Events.KeeperRemoved(keeper);
    }

    /// @dev For admitted keepers only, because ether posted for a mistyped address could never come back.
    function postBond(State storage state, address keeper) internal {
        Account storage account = _admitted(state, keeper);
        account.bond = SafeCast.toUint96(account.bond + msg.value);
        emit Events.BondPosted(keeper, msg.value);
    }

    function withdrawBond(State storage state, uint256 amount, address payable to) internal {
        Account storage keeper = state.accounts[msg.sender];
        require(block.timestamp >= keeper.bondLockedUntil, Errors.BondLocked(keeper.bondLockedUntil));
        require(amount <= keeper.bond, Errors.BondTooSmall(keeper.bond, amount));
        keeper.bond -= uint96(amount);
        emit Events.BondWithdrawn(msg.sender, to, amount);
        Treasury.pay(state, to, amount);
    }

    /// @notice Checks that the caller may settle, and holds its bond while what it settles now can be disputed.
    function stakeBond(State storage state, Terms memory terms) internal {
        Account storage keeper = _admitted(state, msg.sender);
        require(keeper.bond >= terms.bond, Errors.BondTooSmall(keeper.bond, terms.bond));
        keeper.bondLockedUntil = uint40(block.timestamp + terms.disputeWindow);
    }

    /// @notice Half of the slash goes to the caller and half is burnt, so that disputing one's own lie loses money.
    function punish(State storage state, Terms memory terms, address liar) internal returns (uint256 slashed) {
        Account storage keeper = state.accounts[liar];
        if (keeper.admitted) remove(state, liar);
        slashed = Math.min(keeper.bond, terms.slash);
        keeper.bond -= uint96(slashed);
        Treasury.credit(state, msg.sender, slashed / 2);
        Treasury.pay(state, BURN_ADDRESS, slashed - slashed / 2);
    }

    function callerIsKeeper(State storage state, Terms memory terms) internal view returns (bool) {
        Account storage keeper = state.accounts[msg.sender];
        return keeper.admitted && keeper.bond >= terms.bond;
    }

    function _admitted(State storage state, address account) private view returns (Account storage keeper) {
        keeper = state.accounts[account];
        require(keeper.admitted, Errors.NotKeeper(account));
    }
}
