// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {IERC165} from "@openzeppelin/contracts/interfaces/IERC165.sol";
import {IERC721} from "@openzeppelin/contracts/interfaces/IERC721.sol";
import {IERC4906} from "@openzeppelin/contracts/interfaces/IERC4906.sol";
import {ERC721} from "@openzeppelin/contracts/token/ERC721/ERC721.sol";
import {Base64} from "@openzeppelin/contracts/utils/Base64.sol";
import {IArena} from "./interfaces/IArena.sol";
import {IArtwork} from "./interfaces/IArtwork.sol";

/// @notice The bots as an ERC-721. Its arena deploys it, and holds who owns each. Approvals and events are here.
/// @dev Minting calls no receiver hook: a wallet's code must not be able to block a batch, re-enter it or refuse a roll.
contract Bots is ERC721, IERC4906 {
    bytes4 private constant ERC4906_ID = 0x49064906;

    IArena public immutable arena;
    IArtwork public immutable artwork;

    error NotArena(address caller);
    /// @notice The bot is entered, or part of a result that can still be disputed.
    error BotLocked(uint256 id);

    modifier onlyArena() {
        require(msg.sender == address(arena), NotArena(msg.sender));
        _;
    }

    constructor(IArtwork artwork_) ERC721("Botarena", "BOT") {
        arena = IArena(msg.sender);
        artwork = artwork_;
    }

    /// @notice The arena has minted a bot (from nobody), or burnt one (to nobody).
    function announce(address from, address to, uint256 id) external onlyArena {
        _announce(from, to, id);
    }

    /// @notice A battle has a result, or a dispute has changed it.
    /// @param reward The bot that the arena has minted, moved or burnt for it, or zero.
    /// @param fighters The bots whose records changed.
    function announceResult(address from, address to, uint256 reward, uint256[] calldata fighters) external onlyArena {
        if (reward != 0) _announce(from, to, reward);
        for (uint256 i = 0; i < fighters.length; ++i) emit MetadataUpdate(fighters[i]);
    }

    /// @notice The arena's admin. Marketplaces let this address claim the collection; it has no power here.
    function owner() external view returns (address) {
        return Ownable(address(arena)).owner();
    }

    /// @notice The collection's metadata, as ERC-7572 has it.
    function contractURI() external pure returns (string memory) {
        bytes memory json =
            // solhint-disable-next-line quotes
            '{"name":"Botarena","symbol":"BOT","description":"The fighters of an on-chain battle arena."}';
        return string.concat("data:application/json;base64,", Base64.encode(json));
    }

    /// @inheritdoc ERC721
    function balanceOf(address account) public view override(ERC721, IERC721) returns (uint256) {
        require(account != address(0), ERC721InvalidOwner(account));
        return arena.botCountOf(account);
    }

    /// @inheritdoc ERC721
    function tokenURI(uint256 id) public view override returns (string memory) {
        _requireOwned(id);
        return artwork.tokenURI(id, arena.botOf(id));
    }

    /// @inheritdoc ERC721
    function supportsInterface(bytes4 interfaceId) public view override(ERC721, IERC165) returns (bool) {
        return interfaceId == ERC4906_ID || super.supportsInterface(interfaceId);
    }

    /// @dev Every kind of transfer comes through here, with its sender as `auth` and a receiver that is not zero.
    function _update(address to, uint256 id, address auth) internal override returns (address from) {
        require(!arena.isLocked(id), BotLocked(id));
        from = _ownerOf(id);
        _checkAuthorized(from, auth, id);
        arena.moveBot(id, to);
        _announce(from, to, id);
    }

    function _ownerOf(uint256 id) internal view override returns (address) {
        return arena.holderOf(id);
    }

    function _announce(address from, address to, uint256 id) private {
        if (from != address(0)) _approve(address(0), id, address(0), false);
        emit Transfer(from, to, id);
    }
}
