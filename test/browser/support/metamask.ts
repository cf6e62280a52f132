import { EventEmitter, once } from "node:events";
import { fileURLToPath } from "node:url";
import { createAsyncMiddleware, JsonRpcEngine } from "@metamask/json-rpc-engine";
import { providerErrors, rpcErrors } from "@metamask/rpc-errors";
import { build } from "esbuild";
import type { Page } from "playwright-core";
import { type Hash, numberToHex } from "viem";
import { sendTransaction } from "viem/actions";
import { LOCAL_CHAIN_ID, type Wallet } from "#client";

const MAINNET = 1;
const SHIMS =
  "const global = globalThis, process = { env: {}, nextTick: (run, ...args) => queueMicrotask(() => run(...args)) };";

let inpageScript: Promise<string> | undefined;

async function bundleInpage() {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL("inpage.js", import.meta.url))],
    bundle: true,
    minify: true,
    write: false,
  });
  return `{ ${SHIMS} ${outputFiles[0]!.text} }`;
}

export interface WalletOptions {
  readonly name?: string;
  /** The player has used this site before: the account is permitted, and the network added and chosen. */
  readonly connected?: boolean;
  /** Without EIP-6963, a wallet is only `window.ethereum`. */
  readonly announces?: boolean;
  /** MetaMask's mobile app reports an unknown chain inside an internal error. */
  readonly wrapsUnknownChain?: boolean;
}

/** A request that waits for the player, as in the wallet's pop-up. */
export interface Prompt {
  readonly method: string;
  readonly params: any;
  /** A transaction is sent with these fields changed. Resolves to the answer that the page got. */
  approve(changes?: object): Promise<any>;
  /** Without an error of its own, it is EIP-1193's rejection. */
  reject(error?: Error): void;
  /** Answers at once, as a multisig does with a proposal's hash. The function that it returns sends the transaction. */
  answerEarly(answer: Hash | Error): () => Promise<unknown>;
}

/** The wallet behind MetaMask's real in-page provider. Like the extension, it outlives a reload. */
export class MetaMask {
  /** The oldest is the one on screen. */
  readonly prompts: Prompt[] = [];
  readonly #events = new EventEmitter();
  readonly #options: Required<WalletOptions> & { rdns: string };
  readonly #chains: Set<number>;
  #signer: Wallet;
  #chainId: number;
  #permitted: boolean;
  #page: Page | undefined;

  constructor(signer: Wallet, { name = "MetaMask", connected = false, ...options }: WalletOptions = {}) {
    const rdns = `io.${name.toLowerCase()}`;
    this.#options = { name, rdns, connected, announces: true, wrapsUnknownChain: false, ...options };
    this.#signer = signer;
    this.#permitted = connected;
    this.#chainId = connected ? LOCAL_CHAIN_ID : MAINNET;
    this.#chains = new Set([MAINNET, this.#chainId]);
  }

  get address() {
    return this.#signer.account.address;
  }

  async installIn(page: Page) {
    this.#page = page;
    const engine = new JsonRpcEngine();
    engine.push(
      createAsyncMiddleware(async ({ method, params }, response) => {
        response.result = await this.#answer(method, params);
      }),
    );
    await page.exposeFunction(`ask ${this.#options.rdns}`, (request: any) => engine.handle(request));
    const script = await (inpageScript ??= bundleInpage());
    await page.addInitScript(
      `${script}; installWallet(${JSON.stringify({ ...this.#options, uuid: crypto.randomUUID() })});`,
    );
  }

  /** Waits until this many pop-ups are open. */
  async promptsReach(count: number) {
    while (this.prompts.length < count) await once(this.#events, "prompt", { signal: AbortSignal.timeout(60_000) });
  }

  /** Waits for the next pop-up, which must be for this method. */
  async prompt(method: string): Promise<Prompt> {
    await this.promptsReach(1);
    const prompt = this.prompts[0]!;
    if (prompt.method !== method) throw new Error(`The wallet was asked for ${prompt.method}, not ${method}.`);
    return prompt;
  }

  async approve(method: string) {
    return (await this.prompt(method)).approve();
  }

  async confirmTransaction(changes?: object): Promise<Hash> {
    return (await this.prompt("eth_sendTransaction")).approve(changes);
  }

  /** With `silently`, the page has not heard of it yet. */
  async switchAccount(signer: Wallet, { silently = false } = {}) {
    this.#signer = signer;
    if (!silently) await this.#notify("metamask_accountsChanged", this.#accounts());
  }

  async switchChain(chainId: number, { silently = false } = {}) {
    this.#chainId = chainId;
    if (!silently) await this.#notify("metamask_chainChanged", this.#network());
    return null;
  }

  #accounts() {
    return this.#permitted ? [this.address.toLowerCase()] : [];
  }

  #network() {
    return { chainId: numberToHex(this.#chainId), networkVersion: String(this.#chainId), isConnected: true };
  }

  async #notify(method: string, params: unknown) {
    const message = [`notify ${this.#options.rdns}`, { jsonrpc: "2.0", method, params }] as const;
    await this.#page!.evaluate(([name, notification]) => (globalThis as any)[name](notification), message);
  }

  #ask(method: string, params: unknown, act: (changes?: object) => unknown): Promise<any> {
    if (method !== "eth_sendTransaction" && this.prompts.some((prompt) => prompt.method === method)) {
      throw rpcErrors.resourceUnavailable(`Request of type '${method}' already pending. Please wait.`);
    }
    const { promise, resolve } = Promise.withResolvers();
    const close = (answer: Promise<unknown>) => {
      this.prompts.shift();
      resolve(answer);
      return answer.catch(() => undefined);
    };
    this.prompts.push({
      method,
      params,
      approve: (changes) => close(Promise.resolve(changes).then(act)),
      reject: (error = providerErrors.userRejectedRequest()) => void close(Promise.reject(error)),
      answerEarly(answer) {
        void close(answer instanceof Error ? Promise.reject(answer) : Promise.resolve(answer));
        return () => Promise.resolve(act());
      },
    });
    this.#events.emit("prompt");
    return promise;
  }

  async #permit(permitted: boolean) {
    this.#permitted = permitted;
    await this.#notify("metamask_accountsChanged", this.#accounts());
    return [
      { parentCapability: "eth_accounts", caveats: [{ type: "restrictReturnedAccounts", value: this.#accounts() }] },
    ];
  }

  async #send({ from, to, data, value, chainId }: any, changes?: object) {
    if (from !== this.address || Number(chainId) !== this.#chainId)
      throw rpcErrors.invalidParams("Wrong account or chain.");
    const request = { to, data, value: BigInt(value), chain: this.#signer.chain ?? null, ...changes };
    return sendTransaction(this.#signer, request).catch((error) => {
      throw rpcErrors.internal({ message: "Internal JSON-RPC error.", data: { code: -32000, message: error.details } });
    });
  }

  #unknownChain(chainId: string) {
    const error = { code: 4902, message: `Unrecognized chain ID "${chainId}".` };
    return this.#options.wrapsUnknownChain
      ? rpcErrors.internal({ data: { originalError: error } })
      : providerErrors.custom(error);
  }

  #answer(method: string, params: any): any {
    const ask = (act: (changes?: object) => unknown) => this.#ask(method, params, act);
    switch (method) {
      case "metamask_getProviderState":
        return { ...this.#network(), accounts: this.#accounts(), isUnlocked: true };
      case "eth_chainId":
        return this.#network().chainId;
      case "eth_accounts":
        return this.#accounts();
      case "wallet_requestPermissions":
        return ask(() => this.#permit(true));
      case "wallet_revokePermissions":
        return this.#permit(false);
      case "wallet_switchEthereumChain":
        if (!this.#chains.has(Number(params[0].chainId))) throw this.#unknownChain(params[0].chainId);
        return ask(() => this.switchChain(Number(params[0].chainId)));
      case "wallet_addEthereumChain":
        return ask(() => this.#chains.add(Number(params[0].chainId)) && null);
      case "wallet_watchAsset":
        return ask(() => true);
      case "eth_sendTransaction":
        return ask((changes) => this.#send(params[0], changes));
      default:
        throw rpcErrors.methodNotFound(`This wallet has no ${method}.`);
    }
  }
}
