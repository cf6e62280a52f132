import type { Address } from "viem";
import { PUBLIC_PARAMETERS } from "#client";
import type { Arena, Bots, Lens } from "../../../typechain/index.ts";
import { deployRelease, frozenContract } from "../../support/releases.ts";
import { chain, ethers } from "./chain.ts";

const admin = (await ethers.getSigners()).at(-1)!;

/** A contract at this address, as a program of release 1 sees it. It has today's type, and only some of its members. */
function throughRelease1<Contract>(name: string, address: string) {
  return new ethers.Contract(address, frozenContract(1, name).abi as any, admin) as Contract;
}

/** An arena of release 1's bytecode, with the public terms. */
export async function deployRelease1() {
  const wallet = chain.walletOf(admin.address as Address);
  const { contracts } = await deployRelease(1, wallet, "http://127.0.0.1", PUBLIC_PARAMETERS);
  const addresses = { arena: contracts.arena, bots: contracts.bots, lens: contracts.lens };
  const arena = throughRelease1<Arena>("Arena", addresses.arena);
  const [bots, lens] = [throughRelease1<Bots>("Bots", addresses.bots), throughRelease1<Lens>("Lens", addresses.lens)];
  return { admin, addresses, arena, bots, lens };
}

/** The arena that the one under test succeeds. */
export const former = await deployRelease1();
