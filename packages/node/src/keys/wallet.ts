import {
  type Address,
  type Chain,
  type Client,
  createClient,
  getAddress,
  type Hex,
  isAddress,
  type Transport,
  zeroAddress,
} from "viem";
import { type PrivateKeyAccount, privateKeyToAccount } from "viem/accounts";
import { NeedsPersonError } from "../faults.ts";
import type { Rpc } from "../network.ts";
import { keepSecret, redactTyped } from "../secrets.ts";
import { developmentKey, isWellKnown, LOCAL_ROLES } from "./development.ts";

export interface KeyOptions {
  readonly keystore?: string;
  readonly passwordFile?: string;
}

export type LocalRole = keyof typeof LOCAL_ROLES;

/** A `Wallet` that signs in this process. */
export type SigningWallet = Client<Transport, Chain, PrivateKeyAccount>;

function parseKey(text: string): Hex {
  // `docker --env-file` and crontabs pass quotes on as part of the value.
  const digits = text.replace(/^["']?\s*(0x)?|\s*["']?$/gi, "");
  keepSecret(digits);
  if (/^[0-9a-f]{64}$/i.test(digits)) return `0x${digits.toLowerCase()}`;
  const found = /^[0-9a-f]{40}$/i.test(digits)
    ? "an address"
    : /^([a-z]+\s+){11}/i.test(digits)
      ? "a seed phrase"
      : `${digits.length} characters of something else`;
  throw new NeedsPersonError(`ARENA_PRIVATE_KEY must be 64 hex digits, with or without 0x, but it holds ${found}.`);
}

/** A keystore comes first, so that `--keystore admin.json` works beside a .env that holds the keeper's key. */
async function configuredKey(options: KeyOptions): Promise<Hex | undefined> {
  if (options.keystore) {
    const { passwordOf, unlockKeystore } = await import("./keystore.ts");
    return parseKey(await unlockKeystore(options.keystore, passwordOf(options.passwordFile)));
  }
  const text = process.env.ARENA_PRIVATE_KEY?.trim();
  return text ? parseKey(text) : undefined;
}

function accountOf(key: Hex): PrivateKeyAccount {
  try {
    return privateKeyToAccount(key);
  } catch {
    // No cause: the library's message quotes the key in decimal.
    throw new NeedsPersonError("The key is outside the range of private keys. Make one with `arena admin new-key`.");
  }
}

export function hasKey(options: KeyOptions): boolean {
  return Boolean(options.keystore || process.env.ARENA_PRIVATE_KEY?.trim());
}

/** The wallet that the options of `addKeyOptions` name. On the local chain, with no key, it is that of `localRole`. */
export async function openWallet(
  { client, chain, transport, isLocal }: Rpc,
  options: KeyOptions,
  localRole: LocalRole,
): Promise<SigningWallet> {
  const key = (await configuredKey(options)) ?? (isLocal ? developmentKey(LOCAL_ROLES[localRole]) : undefined);
  if (!key) {
    throw new NeedsPersonError(`This needs a key on chain ${chain.id}. Set ARENA_PRIVATE_KEY, or use --keystore.`);
  }
  const account = accountOf(key);
  if (!isLocal && isWellKnown(key)) {
    throw new NeedsPersonError(
      `The key of ${account.address} is a well-known development key: anyone can take what it holds on chain ${chain.id}.\n` +
        "Make one of your own with `arena admin new-key`.",
    );
  }
  return createClient({ account, chain, transport, pollingInterval: client.pollingInterval, ccipRead: false });
}

/** An address that a person typed. Mixed case is a checksum, and has to be right. */
export function addressOf(text: string): Address {
  const address = `0x${text.trim().replace(/^0x/i, "")}`;
  if (!isAddress(address, { strict: false })) {
    throw new NeedsPersonError(`"${redactTyped(text)}" is not an address. Expected 0x and 40 hex digits.`);
  }
  if (/[a-f]/.test(address) && /[A-F]/.test(address) && getAddress(address) !== address) {
    throw new NeedsPersonError(`The checksum of ${address} is wrong, so it may have a typing mistake. Copy it again.`);
  }
  if (address === zeroAddress) throw new NeedsPersonError("Nobody holds the zero address. Name another.");
  return getAddress(address);
}
