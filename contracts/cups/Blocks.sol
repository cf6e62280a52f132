// SPDX-License-Identifier: MIT
// solhint-disable one-contract-per-file
pragma solidity 0.8.39;

interface IArbSys {
    function arbBlockNumber() external view returns (uint256);
}

library Blocks {
    /// @dev A precompile of Arbitrum's chains, where it has one byte of code. Elsewhere the address is empty.
    IArbSys private constant ARB_SYS = IArbSys(address(100));

    /// @notice The number under which the chain's nodes list this block. On Arbitrum, `block.number` is the L1's.
    function number() internal view returns (uint64) {
        return uint64(address(ARB_SYS).code.length == 0 ? block.number : ARB_SYS.arbBlockNumber());
    }
}
