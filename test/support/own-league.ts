// The example league, and Referees that each break its contract in one way. They are compiled as a user's project would.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import solc from "solc";
import { type Address, getAddress, type Hex, keccak256 } from "viem";
import { deployContract } from "viem/actions";
import { confirmed, type Wallet } from "#client";
import { packageRoot } from "#node/package";

export const TWIN = join(packageRoot, "examples/league/sumo.ts");
export const BOUT = join(packageRoot, "examples/league/bout.json");

const FAULTY = `
import {BattleInputs, Bout, Entrant} from "botarena/contracts/interfaces/IReferee.sol";
import {Referee} from "botarena/contracts/leagues/Referee.sol";
import {Verdict} from "botarena/contracts/types/Verdict.sol";

contract Shape {
    string public constant rules = "faulty/1";
    uint8 public constant squadSize = 1;
    uint16 public constant tacticsCount = 1;
}
contract Unseated is Shape {
    function replay(BattleInputs calldata) external pure returns (Verdict, Bout[3] memory bouts) {
        bouts[0] = Bout([0, 1], [int256(1), 0], 0);
        bouts[1] = Bout([2, 3], [int256(1), 0], 0);
        bouts[2] = Bout([0, 2], [int256(1), 0], 0);
        return (Verdict.wrap(0), bouts);
    }
}
contract Overflowing is Shape {
    function replay(BattleInputs calldata) external pure returns (Verdict, Bout[3] memory bouts) {
        return (Verdict.wrap(8), bouts);
    }
}
contract Timed is Shape {
    function replay(BattleInputs calldata) external view returns (Verdict, Bout[3] memory bouts) {
        return (Verdict.wrap(uint8(block.timestamp / 1 days % 8)), bouts);
    }
}
abstract contract Scored is Referee {
    string public constant rules = "faulty/1";
    uint8 public constant squadSize = 1;
    uint16 public constant tacticsCount = 1;
}
contract Dividing is Scored {
    function _fight(BattleInputs calldata, uint256, Entrant calldata a, Entrant calldata, int256[2] memory)
        internal pure override returns (int256[2] memory scores) {
        scores[0] = int256(100 / (13 - uint256(a.squad[0].heat)));
    }
}
contract Endless is Scored {
    function _fight(BattleInputs calldata, uint256, Entrant calldata, Entrant calldata, int256[2] memory)
        internal pure override returns (int256[2] memory scores) {
        uint256 sum = 0;
        unchecked { for (uint256 round = 0; round < 1200; ++round) sum += (round | 3) ** (type(uint256).max - sum); }
        assembly { mstore(1600000, sum) }
        scores[0] = int256(sum >> 1);
    }
}`;

let compiled: Record<string, any> | undefined;

function compile() {
  const sumo = readFileSync(join(packageRoot, "examples/league/contracts/SumoReferee.sol"), "utf8");
  const outputs = { "*": ["evm.bytecode.object", "evm.deployedBytecode.object"] };
  const input = {
    language: "Solidity",
    sources: { "Sumo.sol": { content: sumo }, "Faulty.sol": { content: FAULTY } },
    settings: { outputSelection: { "Sumo.sol": outputs, "Faulty.sol": outputs } },
  };
  const read = (path: string) => ({ contents: readFileSync(path.replace("botarena/", packageRoot), "utf8") });
  const { contracts, errors = [] } = JSON.parse((solc as any).compile(JSON.stringify(input), { import: read }));
  const failure = errors.find(({ severity }: any) => severity === "error");
  if (failure) throw new Error(failure.formattedMessage);
  return { ...contracts["Sumo.sol"], ...contracts["Faulty.sol"] };
}

export function codeHashOf(name: string): Hex {
  return keccak256(`0x${(compiled ??= compile())[name].evm.deployedBytecode.object}`);
}

export async function deployReferee(wallet: Wallet, name: string): Promise<Address> {
  const bytecode: Hex = `0x${(compiled ??= compile())[name].evm.bytecode.object}`;
  const { contractAddress } = await confirmed(wallet, await deployContract(wallet, { abi: [], bytecode, chain: null }));
  return getAddress(contractAddress!);
}
