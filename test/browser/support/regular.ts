import type { Demo } from "#local";
import { buy, player } from "../../support/world.ts";
import { MetaMask, type WalletOptions } from "./metamask.ts";

let count = 0;

/** A new account with ether and some starters, whose MetaMask already knows the site. */
export async function regular({ world }: Demo, starters = 0, options: WalletOptions = {}) {
  const signer = await player(world, `regular ${count++}`);
  const bots = starters > 0 ? await buy(world, signer, starters) : [];
  const metamask = new MetaMask(signer, { connected: true, ...options });
  return { signer, bots, metamask, address: signer.account.address, wallets: [metamask] };
}
