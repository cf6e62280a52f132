import {
  type Address,
  createClient,
  type EIP1193Provider,
  http,
  numberToHex,
  parseEther,
  type RpcTransactionRequest,
  type TestClient,
} from "viem";
import { getBalance, setBalance } from "viem/actions";
import { type Config, createConfig, type CreateConnectorFn, createStorage, injected } from "wagmi";
import type { Site } from "../site/site.ts";
import { browserStorage, Stored } from "../site/Stored.ts";
import type { GuestKey } from "./guestKey.ts";

const FAUCET_AMOUNT = parseEther("10");

/** The page's own endpoint may only read, so what changes a local chain goes where wallets send: to the node itself. */
function nodeOf({ client }: Site): Site["client"] {
  return createClient({ chain: client.chain, transport: http(undefined, { retryCount: 0 }), ccipRead: false });
}

/** Only a local chain answers this. */
export async function giveLocalEther(site: Site, address: Address): Promise<void> {
  const node = nodeOf(site);
  const value = (await getBalance(node, { address })) + FAUCET_AMOUNT;
  await setBalance({ ...node, mode: "hardhat" } as TestClient, { address, value });
}

export const GUEST_ID = "guest";

/** A wallet inside the page that never asks. Its key sits in the browser's storage, so it is for local chains only. */
function guestConnector(site: Site): CreateConnectorFn {
  const stored = new Stored<GuestKey | null>("guest", null);

  /** A restarted chain has forgotten the guest's ether, so this runs at every visit. */
  async function fundedAccounts(): Promise<Address[]> {
    const address = stored.get()?.address;
    if (!address) return [];
    if ((await getBalance(nodeOf(site), { address })) === 0n) await giveLocalEther(site, address);
    return [address];
  }

  async function request({ method, params }: { method: string; params: [RpcTransactionRequest] }): Promise<unknown> {
    const guest = stored.get();
    if (method === "eth_chainId") return numberToHex(site.deployment.chainId);
    if (method === "eth_accounts") return fundedAccounts();
    if (method === "eth_requestAccounts") {
      if (!guest) stored.update((await import("./guestKey.ts")).createGuestKey);
      return fundedAccounts();
    }
    if (method === "eth_sendTransaction" && guest) {
      return (await import("./guestKey.ts")).sendAsGuest(nodeOf(site), guest, params[0]);
    }
    throw new Error(`A guest account cannot do ${method}.`);
  }

  // Its account and its chain never change, so it has no events.
  const provider = { request, on() {}, removeListener() {} } as EIP1193Provider;
  return injected({ target: { id: GUEST_ID, name: "Guest", provider } });
}

/** wagmi adds a connector for each wallet that announces itself (EIP-6963). `injected` is for those that do not. */
export function walletConfig(site: Site): Config {
  return createConfig({
    chains: [site.client.chain],
    client: () => site.client,
    storage: createStorage({ storage: browserStorage }),
    connectors: site.local ? [injected(), guestConnector(site)] : [injected()],
  });
}
