import { writeFileSync } from "node:fs";
import * as Keystore from "ox/Keystore";
import { type Address, type Hex, pad, size, trim } from "viem";
import { generatePrivateKey, privateKeyToAddress } from "viem/accounts";
import * as z from "zod/mini";
import { NeedsPersonError } from "../faults.ts";
import { readJsonFile, readSettingsFile } from "../files.ts";
import { keepSecret } from "../secrets.ts";

/** Four times the work of geth's strongest setting. */
const MOST_SCRYPT_WORK = 2 ** 23;
const MOST_PBKDF2_ROUNDS = 10_000_000;

/** As ethers sets it: 128 MB, which a small server can spare at every run from cron. */
const NEW_SCRYPT = { n: 131_072, r: 8, p: 1 };
const KEY_BYTES = 32;
const SHORTEST_PASSWORD = 8;

const hex = z.string().check(z.regex(/^([0-9a-f]{2})+$/i));
const count = z.int().check(z.positive());
const encrypted = { cipher: z.literal("aes-128-ctr"), ciphertext: hex, cipherparams: z.object({ iv: hex }), mac: hex };
const cryptoSection = z.discriminatedUnion("kdf", [
  z.object({
    ...encrypted,
    kdf: z.literal("scrypt"),
    kdfparams: z
      .object({ salt: hex, n: count, r: count, p: count })
      .check(z.refine(({ n, r, p }) => n * r * p <= MOST_SCRYPT_WORK && Number.isInteger(Math.log2(n)))),
  }),
  z.object({
    ...encrypted,
    kdf: z.literal("pbkdf2"),
    kdfparams: z.object({ salt: hex, c: count.check(z.lte(MOST_PBKDF2_ROUNDS)), prf: z.literal("hmac-sha256") }),
  }),
]);

export function passwordOf(passwordFile: string | undefined): string {
  const password = passwordFile
    ? readSettingsFile(passwordFile, "The password file").split(/[\r\n]/)[0]
    : process.env.ARENA_KEYSTORE_PASSWORD;
  if (password === undefined) {
    throw new NeedsPersonError("The keystore needs a password. Use --password-file, or set ARENA_KEYSTORE_PASSWORD.");
  }
  if (password.includes("\uFFFD")) throw new NeedsPersonError("The password is not UTF-8. Save its file as UTF-8.");
  keepSecret(password);
  return password;
}

function readKeystore(path: string): Keystore.Keystore {
  // ethers and MyEtherWallet write the section's name with a capital.
  const json = readJsonFile(path, "The keystore") as { crypto?: unknown; Crypto?: unknown } | null;
  const section = cryptoSection.safeParse(json?.crypto ?? json?.Crypto);
  if (!section.success) {
    const field = ["crypto", ...(section.error.issues[0]?.path ?? [])].join(".");
    throw new NeedsPersonError(
      `${path} is no usual JSON keystore: ${field} is missing or wrong. Export the key again.`,
    );
  }
  return { crypto: section.data } as Keystore.Keystore;
}

export async function unlockKeystore(path: string, password: string): Promise<Hex> {
  const keystore = readKeystore(path);
  // ethers normalises a password before it derives the key, and geth does not.
  for (const spelling of new Set([password, password.normalize("NFKC"), password.trim()])) {
    const key = await Keystore.toKeyAsync(keystore, { password: spelling });
    let secret: Hex;
    try {
      // Old geth stores a key without its leading zero bytes, and Java's tools with an extra one for the sign.
      secret = trim(Keystore.decrypt(keystore, key));
    } catch {
      // The checksum failed, so this is not the password.
      continue;
    }
    if (size(secret) <= KEY_BYTES) return pad(secret, { size: KEY_BYTES });
    throw new NeedsPersonError(`${path} holds something longer than one private key. Export the key alone.`);
  }
  throw new NeedsPersonError(`The password does not open ${path}. Check --password-file or ARENA_KEYSTORE_PASSWORD.`);
}

/** Stores a new key in a file that only its owner may read. */
export async function createKeystore(path: string, password: string): Promise<Address> {
  if (password.length < SHORTEST_PASSWORD) {
    throw new NeedsPersonError(`Choose a password of at least ${SHORTEST_PASSWORD} characters.`);
  }
  const privateKey = generatePrivateKey();
  const address = privateKeyToAddress(privateKey);
  const [key, derivation] = await Keystore.scryptAsync({ password, ...NEW_SCRYPT });
  const keystore = { address: address.slice(2).toLowerCase(), ...Keystore.encrypt(privateKey, key, derivation) };
  try {
    writeFileSync(path, `${JSON.stringify(keystore, null, 2)}\n`, { flag: "wx", mode: 0o600, flush: true });
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    const problem = code === "EEXIST" ? "exists, and a key is never overwritten" : `cannot be written (${code})`;
    throw new NeedsPersonError(`${path} ${problem}. Name another file.`, { cause });
  }
  return address;
}
