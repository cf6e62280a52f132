import type { Address } from "viem";
import { contractPublicKey, DEVELOPMENT_BEACON, PUBLIC_PARAMETERS } from "#client";
import type { Arena, Bots, Lens } from "../../../typechain/index.ts";
import { frozenContract } from "../../support/releases.ts";
import { ethers } from "./chain.ts";

const admin = (await ethers.getSigners()).at(-1)!;

/** A contract at this address, as a program of release 1 sees it. It has today's type, and only some of its members. */
function throughRelease1<Contract>(name: string, address: string) {
  return new ethers.Contract(address, frozenContract(1, name).abi as any, admin) as Contract;
}

async function create(name: string, ...args: unknown[]) {
  const { abi, bytecode } = frozenContract(1, name);
  return (await new ethers.ContractFactory(abi as any, bytecode, admin).deploy(...args)).target as Address;
}

/** An arena of release 1's bytecode, with the public terms and the Classic league. It has no keeper and no pictures. */
export async function deployRelease1() {
  const { chainHash, genesisTime, period } = DEVELOPMENT_BEACON;
  const beacon = await create("Beacon", `0x${chainHash}`, contractPublicKey(DEVELOPMENT_BEACON), genesisTime, period);
  const address = await create("Arena", PUBLIC_PARAMETERS, beacon, ethers.ZeroAddress, admin);
  const arena = throughRelease1<Arena>("Arena", address);
  await arena.addLeague(await create("ClassicReferee"));
  const addresses = { arena: address, bots: (await arena.bots()) as Address, lens: await create("Lens", address) };
  const [bots, lens] = [throughRelease1<Bots>("Bots", addresses.bots), throughRelease1<Lens>("Lens", addresses.lens)];
  return { admin, addresses, arena, bots, lens };
}

/** The arena that the one under test succeeds. */
export const former = await deployRelease1();
