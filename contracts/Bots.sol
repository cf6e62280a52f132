// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {IERC165} from "@openzeppelin/contracts/interfaces/IERC165.sol";
import {IERC4906} from "@openzeppelin/contracts/interfaces/IERC4906.sol";
import {ERC721} from "@openzeppelin/contracts/token/ERC721/ERC721.sol";
import {Base64} from "@openzeppelin/contracts/utils/Base64.sol";
import {IArena} from "./interfaces/IArena.sol";
import {IArtwork} from "./interfaces/IArtwork.sol";

/// @notice Who owns each bot. Its arena deploys it, and holds everything else about them.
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

    function mint(address to, uint256 id) external onlyArena {
        _mint(to, id);
    }

    function burn(uint256 id) external onlyArena {
        _burn(id);
    }

    /// @notice Gives a battle's reward to the champion's owner: by minting it, or after a dispute by moving it.
    /// @param reward Zero if an echo is champion.
    /// @param fighters The bots whose records changed.
    function award(uint256 reward, uint256 champion, uint256[] calldata fighters) external onlyArena {
        if (reward != 0) _update(_ownerOf(champion), reward, address(0));
        for (uint256 i = 0; i < fighters.length; ++i) emit MetadataUpdate(fighters[i]);
    }

    /// @notice `ownerOf`, but zero for a bot that is gone or was never born.
    function holderOf(uint256 id) external view returns (address) {
        return _ownerOf(id);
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
    function tokenURI(uint256 id) public view override returns (string memory) {
        _requireOwned(id);
        return artwork.tokenURI(id, arena.botOf(id));
    }

    /// @inheritdoc ERC721
    function supportsInterface(bytes4 interfaceId) public view override(ERC721, IERC165) returns (bool) {
        return interfaceId == ERC4906_ID || super.supportsInterface(interfaceId);
    }

    /// @dev Every kind of transfer comes through here.
    function _update(address to, uint256 id, address auth) internal override returns (address) {
        require(msg.sender == address(arena) || !arena.isLocked(id), BotLocked(id));
        return super._update(to, id, auth);
    }
}
