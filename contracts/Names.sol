// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {INames} from "./interfaces/INames.sol";

contract Names is INames {
    uint256 private constant MIN_LENGTH = 3;
    uint256 private constant MAX_LENGTH = 20;
    /// @dev A shortened address shows this many digits after its `0x`.
    uint256 private constant SHOWN_DIGITS = 4;

    mapping(address account => string) private _names;
    mapping(bytes shape => address) private _holders;

    /// @inheritdoc INames
    function setName(string calldata name) external {
        delete _holders[_shapeOf(_names[msg.sender])];
        if (bytes(name).length != 0) {
            require(_isPlain(_lowerCase(name)), InvalidName(name));
            bytes memory shape = _shapeOf(name);
            require(_holders[shape] == address(0), NameTaken(name, _holders[shape]));
            _holders[shape] = msg.sender;
        }
        _names[msg.sender] = name;
        emit Named(msg.sender, name);
    }

    /// @inheritdoc INames
    function namesOf(address[] calldata accounts) external view returns (string[] memory names) {
        names = new string[](accounts.length);
        for (uint256 i = 0; i < accounts.length; ++i) names[i] = _names[accounts[i]];
    }

    /// @inheritdoc INames
    function holdersOf(string[] calldata names) external view returns (address[] memory holders) {
        holders = new address[](names.length);
        for (uint256 i = 0; i < names.length; ++i) {
            address holder = _holders[_shapeOf(names[i])];
            // A bot that is sent to "Eli" must not reach "Ell".
            if (keccak256(_lowerCase(_names[holder])) == keccak256(_lowerCase(names[i]))) holders[i] = holder;
        }
    }

    /// @dev What names share if one could pass for the other.
    function _shapeOf(string memory name) private pure returns (bytes memory text) {
        text = _lowerCase(name);
        for (uint256 i = 0; i < text.length; ++i) {
            if (text[i] == "i" || text[i] == "1") text[i] = "l";
            else if (text[i] == "0") text[i] = "o";
        }
    }

    function _lowerCase(string memory name) private pure returns (bytes memory text) {
        text = bytes(name);
        for (uint256 i = 0; i < text.length; ++i) {
            if (_isBetween(text[i], "A", "Z")) text[i] |= 0x20;
        }
    }

    function _isPlain(bytes memory text) private pure returns (bool) {
        if (text.length < MIN_LENGTH || text.length > MAX_LENGTH || !_isBetween(text[0], "a", "z")) return false;
        for (uint256 i = 0; i < text.length; ++i) {
            bytes1 char = text[i];
            bool allowed = _isBetween(char, "a", "z") || _isBetween(char, "0", "9") || char == "_" || char == "-";
            if (!allowed || _looksLikeAddress(text, i)) return false;
        }
        return true;
    }

    /// @dev The letter O passes for the zero of `0x` only at the start: "Fox2024" is a name.
    function _looksLikeAddress(bytes memory text, uint256 from) private pure returns (bool) {
        uint256 end = from + 2 + SHOWN_DIGITS;
        bool zero = text[from] == "0" || (from == 0 && text[0] == "o");
        if (end > text.length || !zero || text[from + 1] != "x") return false;
        for (uint256 i = from + 2; i < end; ++i) {
            bytes1 char = text[i];
            bool passesForDigit = char == "i" || char == "l" || char == "o";
            if (!_isBetween(char, "0", "9") && !_isBetween(char, "a", "f") && !passesForDigit) return false;
        }
        return true;
    }

    function _isBetween(bytes1 char, bytes1 first, bytes1 last) private pure returns (bool) {
        return char >= first && char <= last;
    }
}
