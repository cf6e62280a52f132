import { readFileSync, writeFileSync } from "node:fs";
import { expect } from "chai";
import { Command, Option } from "commander";
import { DEFAULT_RPC_URL, defaultRecordPlaces, keepUrlSecret, redact, urlsOf } from "#node";
import { passwordOf } from "#node/keys/keystore";
import { rejectionOf, scratchFolder } from "../../../test/support/operator.ts";
import { etherAmount, gweiAmount, wholeNumber } from "../src/flags.ts";
import { addKeyOptions, addNetworkOptions, readDotenv } from "../src/settings.ts";

describe(".env", () => {
  const folder = scratchFolder();
  function read(content: string | Buffer) {
    writeFileSync(folder.file(".env"), content);
    return readDotenv(folder.file(".env"));
  }
  const utf16 = (text: string) => Buffer.from(text, "utf16le");

  const spellings = {
    CRLF: "ARENA_A=one\r\nARENA_B=two\r\n",
    "lone CRs": "ARENA_A=one\rARENA_B=two",
    "a byte-order mark": "\uFEFFARENA_A=one\nARENA_B=two",
    "UTF-16 from PowerShell": utf16("\uFEFFARENA_A=one\r\nARENA_B=two\r\n"),
    "big-endian UTF-16": utf16("\uFEFFARENA_A=one\nARENA_B=two").swap16(),
    quotes: `ARENA_A="one"\nARENA_B='two' # why`,
    "a comment in Windows-1252": Buffer.from("# clé\nARENA_A=one\nARENA_B=two", "latin1"),
    "stray spaces": "  ARENA_A = one  \n\tARENA_B=\u00a0two\n",
    export: "export ARENA_A=one\nexport ARENA_B='two'",
    comments: "# ARENA_A=old\nARENA_A=one # new\n\nARENA_B= # unset\nARENA_B=two",
    "lower case": "arena_a=one\nArena_B: two",
    "other programs' lines": "MY_ARENA_A=$ARENA_B\nARENA_A=one\nwhat is this\nARENA_B=two\nARENA_B=two",
  };
  for (const [name, text] of Object.entries(spellings)) {
    it(`reads ${name}`, () => expect(read(text)).to.deep.equal({ ARENA_A: "one", ARENA_B: "two" }));
  }

  it("keeps = and $ inside a value, and # and spaces inside quotes", () => {
    expect(read("ARENA_A=pass=$word\nARENA_B=' a # b '")).to.deep.equal({ ARENA_A: "pass=$word", ARENA_B: " a # b " });
  });

  it("reads the one setting whose name is not Botarena's own", () => {
    expect(read("DATABASE_URL=a\nDATABASE_URL_TEST=b")).to.deep.equal({ DATABASE_URL: "a" });
  });

  const REFUSED = {
    "Write NAME=value": [
      'declare -x ARENA_A="hunter2"',
      "set ARENA_A=hunter2",
      "$env:ARENA_A = 'hunter2'",
      "ARENA_A hunter2",
      "ARENA_A",
      "\u200bARENA_A=hunter2",
      "export DEBUG=1 ARENA_A=hunter2",
      '"ARENA_A": "hunter2",',
    ],
    "Put its value between two straight quotes": [
      'ARENA_A="hunter2',
      'ARENA_A="hunter2";',
      "ARENA_A=“hunter2”",
      "ARENA_A=h#unter2",
      "ARENA_A=#hunter2",
    ],
    "Another line overrides it": ["ARENA_A=hunter2\nARENA_A=other", "ARENA_A=hunter2\nARENA_A="],
  };
  for (const [remedy, lines] of Object.entries(REFUSED)) {
    for (const line of lines) {
      it(`refuses ${JSON.stringify(line)} by its number, without its value`, () => {
        expect(() => read(`# Mine\n${line}`))
          .to.throw(`.env, line 2 does not set ARENA_A. ${remedy}`)
          .with.property("message")
          .that.does.not.include("unter2");
      });
    }
  }

  it("refuses UTF-16 that has no byte-order mark, or that was appended to UTF-8", () => {
    for (const content of [utf16("ARENA_A=1"), Buffer.concat([Buffer.from("ARENA_A=1\n"), utf16("ARENA_B=2")])]) {
      expect(() => read(content)).to.throw("Save it as UTF-8");
    }
  });

  it("reads the example, and asks for its placeholder to be filled in", () => {
    const settings = read(readFileSync(new URL("../../../ops/.env.example", import.meta.url)));
    expect(settings).to.have.all.keys("ARENA_RPC_URL", "ARENA_KEYSTORE", "ARENA_PASSWORD_FILE");
    expect(() => urlsOf([settings.ARENA_RPC_URL!], "it")).to.throw("URL 1 of it holds a placeholder");
  });
});

describe("settings", () => {
  const folder = scratchFolder();
  const environment = process.env;
  afterEach(() => (process.env = environment));

  async function optionsFrom(file: string, env: NodeJS.ProcessEnv, ...flags: string[]) {
    process.env = { ...env };
    writeFileSync(folder.file("settings"), file);
    const limit = new Option("--limit <n>").env("ARENA_LIMIT").argParser(wholeNumber(1, 9)).default(5);
    const command = addKeyOptions(addNetworkOptions(new Command().addOption(limit))).action(() => undefined);
    return (await command.parseAsync(["--dotenv", folder.file("settings"), ...flags], { from: "user" })).opts();
  }

  it("takes flags, then the environment, then .env, then the default", async () => {
    const file = "ARENA_RPC_URL=file\nARENA_DEPLOYMENT=file\nARENA_RELAY=file";
    const env = { ARENA_RPC_URL: "env", ARENA_DEPLOYMENT: "env", ARENA_RELAY: "" };
    expect(await optionsFrom(file, env, "--rpc-url", "a", "--rpc-url", "b")).to.deep.include({
      rpcUrl: ["a", "b"],
      deployment: "env",
      relay: ["file"],
      limit: 5,
    });
  });

  it("refuses a path that only a shell would have expanded", async () => {
    for (const path of ["~/arena.json", "$HOME/arena.json", "/srv/${USER}/arena.json", '"arena.json"']) {
      const refusal = await rejectionOf(optionsFrom("", { ARENA_DEPLOYMENT: path }));
      expect(String(refusal)).to.include("ARENA_DEPLOYMENT holds a quote, a ~ or a variable");
    }
    expect((await optionsFrom("ARENA_DEPLOYMENT='./~old$/a.json'", {})).deployment).to.equal("./~old$/a.json");
  });

  it("prefers a key in the environment to a keystore in .env", async () => {
    const file = "ARENA_KEYSTORE=keeper.json\nARENA_PRIVATE_KEY=old";
    expect((await optionsFrom(file, {})).keystore).to.equal("keeper.json");
    expect((await optionsFrom(file, { ARENA_PRIVATE_KEY: "new" })).keystore).to.equal(undefined);
  });

  it("takes an empty password from .env, unless a later line gives another", async () => {
    for (const [file, password] of [
      ["ARENA_KEYSTORE_PASSWORD=", ""],
      ['ARENA_KEYSTORE_PASSWORD=""', ""],
      ["ARENA_KEYSTORE_PASSWORD=\nARENA_KEYSTORE_PASSWORD=late", "late"],
    ] as const) {
      await optionsFrom(file, {});
      expect(passwordOf(undefined)).to.equal(password);
    }
  });

  it("refuses a password that is not UTF-8, which would make a keystore that nobody can open", () => {
    writeFileSync(folder.file("password"), Buffer.from("sésame ouvre", "latin1"));
    expect(() => passwordOf(folder.file("password"))).to.throw("Save its file as UTF-8");
  });

  it("checks a value from .env as it would a flag's", async () => {
    expect((await optionsFrom("ARENA_LIMIT=7", {})).limit).to.equal(7);
    const { message } = await rejectionOf(optionsFrom("ARENA_LIMIT=70", {}));
    expect(message).to.equal("ARENA_LIMIT is invalid. Expected a whole number from 1 to 9.");
  });

  it("splits lists of URLs, and refuses what is no HTTP URL without quoting it", () => {
    expect(urlsOf(["http://a, http://b", "http://a"], "it")).to.deep.equal(["http://a", "http://b"]);
    for (const url of ["wss://a/v2/key", "a.example/key", "localhost:8545"]) {
      expect(() => urlsOf([url], "it")).to.throw(/^it is not a URL that begins with http/);
    }
  });

  it("reads amounts of ether exactly", () => {
    expect(["1", ".5", "0.000000000000000001", "2 ETH"].map(etherAmount)).to.deep.equal([
      10n ** 18n,
      5n * 10n ** 17n,
      1n,
      2n * 10n ** 18n,
    ]);
    for (const text of ["", ".", "-1", "0,5", "1e3", "0.0000000000000000001", "250000000000000000"]) {
      expect(() => etherAmount(text), text).to.throw("Expected ether");
    }
  });

  it("reads amounts of gwei, and refuses one that was meant as wei", () => {
    expect(["0.5", "20 gwei"].map(gweiAmount)).to.deep.equal([500_000_000n, 20_000_000_000n]);
    for (const text of ["20000000000", "0.0000000001", "1 ETH"])
      expect(() => gweiAmount(text)).to.throw("Expected gwei");
  });

  it("looks for the demo's site only for the local chain at the default URL", () => {
    const home = process.cwd();
    process.chdir(folder.path);
    try {
      expect(defaultRecordPlaces(31337, DEFAULT_RPC_URL)).to.deep.equal(["http://127.0.0.1:3000/config.json"]);
      expect(() => defaultRecordPlaces(31337, "http://127.0.0.1:9545")).to.throw(
        "no record of an arena on chain 31337",
      );
      expect(() => defaultRecordPlaces(8453, DEFAULT_RPC_URL)).to.throw("chain-8453.json");
    } finally {
      process.chdir(home);
    }
  });
});

describe("redact", () => {
  it("hides an API key in a URL's path, query or user info, also where it is quoted alone", () => {
    const urls = ["https://a.test/v2/Path-Key-1", "https://b.test/?key=Query%2BKey2", "https://me:swordfishes@c.test"];
    urls.forEach(keepUrlSecret);
    expect(redact(urls.join(" "))).to.equal("https://a.test/*** https://b.test/?*** https://***@c.test");
    expect(redact("bad keys: path-key-1, Query+Key2, swordfishes")).to.equal("bad keys: ***, ***, ***");
  });

  it("leaves hashes, ordinary words and JSON whole", () => {
    keepUrlSecret("https://d.test/arbitrum/Another9Key");
    const line = { msg: 'arbitrum at "https://e.test/x?k=1"', hash: `0x${"ab".repeat(32)}` };
    expect(JSON.parse(redact(JSON.stringify(line)))).to.deep.equal({
      ...line,
      msg: 'arbitrum at "https://e.test/x?***"',
    });
  });
});
