import { createHardhatRuntimeEnvironment } from "hardhat/hre";
import {
  type Address,
  createTestClient,
  createWalletClient,
  custom,
  getAddress,
  type Hex,
  parseEther,
  toHex,
} from "viem";
import { privateKeyToAccount } from "viem/accounts";
import { hardhat } from "viem/chains";
import { arenaCall, type Call, type Connection, DEVELOPMENT_BEACON, PUBLIC_PARAMETERS } from "#client";
import { deployArena } from "#node";
import { hashWords } from "#rules";

/** Times decide rounds, and rounds decide winners and calldata, so exact figures need a fixed clock. */
const OPENING_TIME = 2_000_000_000;
const FUNDS = parseEther("1000");
const GAS_LIMIT = toHex(16_000_000);

export interface Sent {
  readonly hash: Hex;
  readonly gas: number;
}

export function gasOf(transactions: readonly Sent[]): number {
  return transactions.reduce((sum, { gas }) => sum + gas, 0);
}

/** An arena with the public parameters, on an osaka chain whose clock moves only when told to. */
export interface BenchChain extends Connection {
  readonly keeper: Address;
  now: number;
  readonly request: <Answer>(method: string, ...params: unknown[]) => Promise<Answer>;
  /** A funded account that needs no signature. */
  readonly account: (number: number) => Promise<Address>;
  readonly send: (from: Address, call: Call) => Promise<Sent>;
}

export async function startBenchChain(): Promise<BenchChain> {
  const network = {
    type: "edr-simulated",
    hardfork: "osaka",
    allowBlocksWithSameTimestamp: true,
    initialDate: "2030-01-01",
  } as const;
  const runtime = await createHardhatRuntimeEnvironment({ networks: { bench: network } });
  const { provider } = await runtime.network.create("bench");
  const settings = { chain: hardhat, transport: custom(provider, { retryCount: 0 }), pollingInterval: 10 };
  const client = createTestClient({ ...settings, mode: "hardhat" });

  const account = async (number: number): Promise<Address> => {
    const address = getAddress(hashWords(number).slice(0, 42));
    await client.impersonateAccount({ address });
    await client.setBalance({ address, value: FUNDS });
    return address;
  };
  const admin = privateKeyToAccount(hashWords(0));
  const keeper = admin.address;
  await client.setBalance({ address: keeper, value: FUNDS });
  await client.impersonateAccount({ address: keeper });
  const deployment = await deployArena(createWalletClient({ ...settings, account: admin }), {
    parameters: PUBLIC_PARAMETERS,
    drand: DEVELOPMENT_BEACON,
    relays: [],
    keepers: [keeper],
  });

  const chain: BenchChain = {
    client,
    deployment,
    keeper,
    account,
    now: OPENING_TIME,
    request: (method, ...params) => provider.request({ method, params }),
    async send(from, { to, data, value }) {
      await chain.request("evm_setNextBlockTimestamp", chain.now);
      const hash = await chain.request<Hex>("eth_sendTransaction", {
        from,
        to,
        data,
        value: toHex(value),
        gas: GAS_LIMIT,
      });
      const { gasUsed } = await chain.request<{ gasUsed: Hex }>("eth_getTransactionReceipt", hash);
      return { hash, gas: Number(gasUsed) };
    },
  };
  await chain.send(keeper, arenaCall(deployment, "postBond", [keeper], PUBLIC_PARAMETERS.bond));
  return chain;
}
