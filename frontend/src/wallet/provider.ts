import { type Address, type EIP1193Provider, getAddress, numberToHex } from "viem";
import type { Connector } from "wagmi";
import { ExplainedError, hasCode, UNKNOWN_CHAIN } from "../chain/problems.ts";
import type { Site } from "../site/site.ts";
import { shortAddress } from "../ui/format.ts";

export function providerOf(connector: Connector): Promise<EIP1193Provider> {
  return connector.getProvider() as Promise<EIP1193Provider>;
}

async function isOnNetwork(provider: EIP1193Provider, { deployment }: Site): Promise<boolean> {
  return Number(await provider.request({ method: "eth_chainId" })) === deployment.chainId;
}

/** Asks the wallet to switch to the arena's network, and to add it first if it has never heard of it. */
export async function joinNetwork(provider: EIP1193Provider, site: Site): Promise<void> {
  if (await isOnNetwork(provider, site)) return;
  const { id, name, nativeCurrency, rpcUrls } = site.client.chain;
  const chainId = numberToHex(id);
  const askToSwitch = (): Promise<unknown> =>
    provider.request({ method: "wallet_switchEthereumChain", params: [{ chainId }] });
  try {
    await askToSwitch();
  } catch (error) {
    if (!hasCode(error, UNKNOWN_CHAIN)) throw error;
    if (rpcUrls.default.http.length === 0) {
      throw new ExplainedError(`Your wallet does not know ${name}. Add that network (chain ${id}) in its settings.`);
    }
    const { explorerUrl } = site.network;
    const network = { chainId, chainName: name, nativeCurrency, rpcUrls: rpcUrls.default.http };
    await provider.request({
      method: "wallet_addEthereumChain",
      params: [explorerUrl ? { ...network, blockExplorerUrls: [explorerUrl] } : network],
    });
    if (!(await isOnNetwork(provider, site))) await askToSwitch();
  }
}

/** Asks the wallet itself, since what the page last heard from it may be out of date. */
export async function requireSigner(provider: EIP1193Provider, site: Site, account: Address): Promise<void> {
  const [acting] = await provider.request({ method: "eth_accounts" });
  if (!acting) throw new ExplainedError("Your wallet is locked or disconnected. Open it, then try again.");
  if (getAddress(acting) !== account) {
    throw new ExplainedError(
      `Your wallet moved from ${shortAddress(account)} to ${shortAddress(acting)}, so nothing was sent.`,
    );
  }
  if (!(await isOnNetwork(provider, site))) {
    throw new ExplainedError(
      `Your wallet is not on ${site.network.name}, so nothing was sent. Switch, then try again.`,
    );
  }
}

/** MetaMask's extension of EIP-747 to NFTs, which viem has no type for. */
export async function showInWallet(connector: Connector, site: Site, id: number): Promise<boolean> {
  const provider = await providerOf(connector);
  await joinNetwork(provider, site);
  const params = { type: "ERC721", options: { address: site.deployment.contracts.bots, tokenId: String(id) } };
  return provider.request<{ Parameters: typeof params; ReturnType: boolean }>({ method: "wallet_watchAsset", params });
}
