import { copyFileSync, readFileSync } from "node:fs";
import { expect } from "chai";
import { createClient, getAddress, http } from "viem";
import { getBlockNumber, sendRawTransaction } from "viem/actions";
import { confirmed } from "#client";
import { developmentKey, LOCAL_ROLES } from "#node";
import { type LocalChain, startBeacon, startChain } from "#local";
import type { Served } from "#node/service";
import { runBare, scratchFolder } from "../support/operator.ts";
import { frozenJson, frozenPath } from "../support/releases.ts";

describe("A deployment that release 2 left half done", () => {
  const folder = scratchFolder();
  let chain: LocalChain;
  let beacon: Served;
  const node = () => createClient({ transport: http(chain.url), cacheTime: 0 });
  before(async () => {
    chain = await startChain(0);
    beacon = await startBeacon(node());
  });
  after(() => beacon.close().then(() => chain.close()));

  it("is named with the contracts that it made, and is neither resumed nor lost", async () => {
    const made: string[] = [];
    for (const serializedTransaction of frozenJson(2, "unfinished-transactions.json")) {
      const { contractAddress } = await confirmed(node(), await sendRawTransaction(node(), { serializedTransaction }));
      made.push(getAddress(contractAddress!));
    }
    const [frozen, journal] = [frozenPath(2, "unfinished.journal"), folder.file("new.json.journal")];
    copyFileSync(frozen, journal);

    const line = "deploy --deployment new.json --beacon development --margin 2 --yes";
    const { code, stderr } = await runBare("bin/arena.js", line, folder.path, {
      ARENA_RPC_URL: chain.url,
      ARENA_RELAY: beacon.url,
      ARENA_PRIVATE_KEY: developmentKey(LOCAL_ROLES.admin),
    });
    expect(code, stderr).to.equal(78);
    expect(stderr).to.include("Release 2 left").and.not.include("Recourse");
    for (const address of made) expect(stderr).to.include(address);
    expect(await getBlockNumber(node())).to.equal(3n);
    expect(readFileSync(journal)).to.deep.equal(readFileSync(frozen));
  });
});
