import { readFileSync, statSync, writeFileSync } from "node:fs";
import { expect } from "chai";
import { encryptKeystoreJsonSync, Wallet } from "ethers";
import * as Keystore from "ox/Keystore";
import { createClient, custom, numberToHex } from "viem";
import { privateKeyToAddress } from "viem/accounts";
import {
  chainOf,
  developmentKey,
  explainFailure,
  LOCAL_ROLES,
  openWallet,
  playerKey,
  publishedKeys,
  redact,
} from "#node";
import { createKeystore } from "#node/keys/keystore";
import { ownKey, PUBLIC_CHAIN_ID, rejectionOf, scratchFolder } from "../../../test/support/operator.ts";

describe("openWallet", () => {
  const folder = scratchFolder();
  const key = ownKey("key");
  const address = privateKeyToAddress(key);
  const environment = process.env;
  afterEach(() => (process.env = environment));

  async function signer(env: NodeJS.ProcessEnv, options = {}, isLocal = false) {
    process.env = env;
    const transport = custom({ request: () => Promise.reject(new Error("Opening a wallet needs no node.")) });
    const rpc = { client: createClient({ transport }), transport, chain: chainOf(PUBLIC_CHAIN_ID), isLocal };
    return (await openWallet({ ...rpc, rpcUrls: [""] }, options, "watcher")).account.address;
  }

  async function refusal(env: NodeJS.ProcessEnv, options = {}) {
    const { message, exitCode } = explainFailure(await rejectionOf(signer(env, options)));
    expect(exitCode).to.equal(78);
    return message;
  }

  function saved(name: string, text: string) {
    writeFileSync(folder.file(name), text);
    return folder.file(name);
  }

  it("takes a key with or without 0x, quotes and spaces, and hides it from then on", async () => {
    for (const text of [key, key.slice(2), key.toUpperCase(), ` "${key}"\r`]) {
      expect(await signer({ ARENA_PRIVATE_KEY: text })).to.equal(address);
    }
    expect(redact(`it was ${key}`)).to.equal("it was 0x***");
  });

  it("says what a bad key is, without quoting it", async () => {
    expect(await refusal({ ARENA_PRIVATE_KEY: address })).to.match(/holds an address\.$/);
    expect(await refusal({ ARENA_PRIVATE_KEY: "word ".repeat(12) })).to.match(/holds a seed phrase\.$/);
    expect(await refusal({ ARENA_PRIVATE_KEY: key.slice(0, -1) })).to.match(/holds 63 characters/);
    expect(await refusal({ ARENA_PRIVATE_KEY: "f".repeat(64) })).to.match(/^The key is outside the range\D*$/);
    expect(await refusal({}, { keystore: ownKey("misplaced"), passwordFile: saved("p", "") })).to.include(
      "0x*** does not",
    );
  });

  it("falls back to a development account on the local chain only", async () => {
    expect(await signer({}, {}, true)).to.equal(privateKeyToAddress(developmentKey(LOCAL_ROLES.watcher)));
    expect(await refusal({})).to.include("needs a key");
  });

  it("refuses well-known keys on any other chain", async () => {
    const firstOfEachTool = [0, 20, 40].map((index) => publishedKeys()[index]!);
    expect(firstOfEachTool.map(privateKeyToAddress)).to.deep.equal([
      "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266",
      "0x90F8bf6A479f320ead074411a4B0e7944Ea8c9C1",
      "0x627306090abaB3A6e1400e9345bC60c78a8BEf57",
    ]);
    const patterns = [numberToHex(1, { size: 32 }), "11".repeat(32), "0123456789abcdef".repeat(4)];
    for (const known of [
      ...firstOfEachTool,
      developmentKey(LOCAL_ROLES.watcher),
      playerKey("sparring 7"),
      ...patterns,
    ]) {
      expect(await refusal({ ARENA_PRIVATE_KEY: known })).to.include("well-known development key");
    }
    expect(await signer({ ARENA_PRIVATE_KEY: developmentKey(0) }, {}, true)).to.match(/^0xf39F/);
  });

  it("opens a keystore of ethers, with a password file from Windows, before a key in the environment", async () => {
    const password = "ﬁne pässword";
    const keystore = saved(
      "ethers.json",
      encryptKeystoreJsonSync({ address, privateKey: key }, password, { scrypt: { N: 16 } }),
    );
    const passwordFile = saved("password", `\uFEFF${password}\r\n`);
    expect(await signer({ ARENA_PRIVATE_KEY: ownKey("other") }, { keystore, passwordFile })).to.equal(address);
    expect(await refusal({ ARENA_KEYSTORE_PASSWORD: "wrong" }, { keystore })).to.include("password does not open");
    expect(await refusal({}, { keystore })).to.include("needs a password");
  });

  it("opens a PBKDF2 keystore, and refuses a damaged one or one that would take hours", async () => {
    const json = JSON.stringify(Keystore.encrypt(key, ...Keystore.pbkdf2({ password: "open up", iterations: 16 })));
    const env = { ARENA_KEYSTORE_PASSWORD: "open up" };
    expect(await signer(env, { keystore: saved("good.json", json) })).to.equal(address);
    expect(await refusal(env, { keystore: saved("slow.json", json.replace('"c":16', '"c":1e12')) })).to.include(
      "crypto.kdfparams.c is",
    );
    expect(await refusal(env, { keystore: saved("cut.json", json.slice(0, 99)) })).to.include("is not JSON");
  });

  it("opens a keystore whose key lost or gained a leading zero byte, and names one that holds more than a key", async () => {
    const stored = (secret: `0x${string}`) => ({
      keystore: saved(
        "odd.json",
        JSON.stringify(Keystore.encrypt(secret, ...Keystore.pbkdf2({ password: "", iterations: 16 }))),
      ),
    });
    const env = { ARENA_KEYSTORE_PASSWORD: "" };
    expect(await signer(env, stored(`0x${key.slice(4)}`))).to.equal(privateKeyToAddress(`0x00${key.slice(4)}`));
    expect(await signer(env, stored(`0x00${key.slice(2)}`))).to.equal(address);
    expect(await refusal(env, stored(`${key}00`))).to.include("odd.json holds something longer than one private key");
  });

  it("makes a private keystore that ethers opens", async () => {
    const path = folder.file("new.json");
    const made = await createKeystore(path, "long enough");
    expect(Wallet.fromEncryptedJsonSync(readFileSync(path, "utf8"), "long enough").address).to.equal(made);
    expect(statSync(path).mode & 0o777).to.equal(0o600);
    expect((await rejectionOf(createKeystore(path, "long enough"))).message).to.include("never overwritten");
  });
});
