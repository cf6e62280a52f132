import { type Address, parseEther, type TestClient } from "viem";
import { getBalance, setBalance } from "viem/actions";
import type { Site } from "../site/site.ts";

const LOCAL_GIFT = parseEther("10");

/** Only a local chain answers this. */
export async function giveLocalEther({ client }: Site, address: Address): Promise<void> {
  const value = (await getBalance(client, { address })) + LOCAL_GIFT;
  await setBalance({ ...client, mode: "hardhat" } as TestClient, { address, value });
}
