import { createHardhatRuntimeEnvironment } from "hardhat/hre";
import { LOOPBACK } from "#node";
import { packageRoot } from "#node/package";

export interface LocalChain {
  readonly url: string;
  readonly port: number;
  readonly close: () => Promise<void>;
}

/** A Hardhat chain in this process, which mines each transaction at once. Port 0 takes any free one. */
export async function startChain(port: number): Promise<LocalChain> {
  // Without equal timestamps, a burst of transactions would push the chain's clock ahead by a second each.
  const networks = { local: { type: "edr-simulated", allowBlocksWithSameTimestamp: true } } as const;
  const hardhat = await createHardhatRuntimeEnvironment({ networks }, {}, packageRoot);
  const server = await hardhat.network.createServer("local", LOOPBACK, port);
  const address = await server.listen();
  return { url: `http://${LOOPBACK}:${address.port}`, port: address.port, close: () => server.close() };
}
