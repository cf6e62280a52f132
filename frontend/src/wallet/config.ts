import { type Config, createConfig, injected } from "wagmi";
import type { Site } from "../site/site.ts";
import { guestConnector } from "./guest.ts";

/** wagmi adds a connector for each wallet that announces itself (EIP-6963). `injected` is for those that do not. */
export function walletConfig(site: Site): Config {
  return createConfig({
    chains: [site.client.chain],
    client: () => site.client,
    connectors: site.local ? [injected(), guestConnector(site)] : [injected()],
  });
}
