import { expect } from "chai";
import { type Address, encodeAbiParameters, getAddress, type Hex } from "viem";
import { getTransaction, getTransactionReceipt } from "viem/actions";
import { PUBLIC_PARAMETERS, QUICKNET } from "#client";
import { creationData, type DeployProgress, deployArena, writeRecord } from "#node";
import { artifactOf } from "../../scripts/generate/artifacts.ts";
import { ownKey, runBare, runHere, scratchFolder, startMock, startPublicChain } from "../support/operator.ts";
import { deployRelease, frozenContract } from "../support/releases.ts";

const API_KEY = "Explorer1Key";

describe("npm run verify", () => {
  const folder = scratchFolder();
  const running: { close(): unknown }[] = [];
  after(() => Promise.all(running.map((server) => server.close())));

  /** An arena, and the code that created each of its contracts. */
  async function deployed() {
    const chain = await startPublicChain();
    running.push(chain);
    let progress: DeployProgress | undefined;
    const plan = { parameters: PUBLIC_PARAMETERS, drand: QUICKNET, relays: [] };
    const wallet = await chain.fundedWallet(ownKey("deployer"));
    const deployment = await deployArena(wallet, { ...plan, onProgress: (next) => (progress = next) });
    writeRecord(folder.file("record.json"), deployment);

    const { bots, artwork } = deployment.contracts;
    const botsArguments = encodeAbiParameters([{ type: "address" }], [artwork]).slice(2);
    const creations = new Map<Address, string>([[bots, artifactOf("Bots").bytecode + botsArguments]]);
    for (const { hashes } of Object.values(progress!.attempts)) {
      const hash = hashes[0] as Hex;
      const { contractAddress } = await getTransactionReceipt(wallet, { hash });
      if (contractAddress) creations.set(getAddress(contractAddress), (await getTransaction(wallet, { hash })).input);
    }
    return { rpcUrl: chain.url, deployment, creations };
  }

  /** Etherscan's API. In place of compiling, it takes the named contract's artifact. It refuses `refused` once. */
  async function startExplorer(creations: Map<Address, string>, refused?: Address) {
    const verified = new Set<string>();
    let hasRefused = false;
    const answer = (isOk: boolean, result: unknown) => ({ body: { status: isOk ? "1" : "0", result } });
    const mock = await startMock(async (body, { url, headers }) => {
      const query = new URL(url!, "http://explorer").searchParams;
      if (query.get("apikey") !== API_KEY) return answer(false, "Invalid API Key");
      if (query.get("action") === "checkverifystatus") return answer(true, "Pass - Verified");
      if (query.get("action") === "getsourcecode") {
        return answer(true, [{ SourceCode: verified.has(query.get("address")!) ? "source" : "" }]);
      }
      const form = await new Response(body, { headers: { "content-type": headers["content-type"]! } }).formData();
      const field = (name: string) => form.get(name) as string;
      const [address, [file, name]] = [getAddress(field("contractaddress")), field("contractname").split(":")];
      if (address === refused && !hasRefused) {
        hasRefused = true;
        return answer(false, `Too many requests for ${API_KEY}`);
      }
      const { sources, settings } = JSON.parse(field("sourceCode"));
      const hasSource = new RegExp(`(contract|library) ${name}`).test(sources[file!].content);
      const libraries = Object.assign({}, ...Object.values<object>(settings.libraries ?? {}));
      const code = creationData({ name: name!, libraries }) + field("constructorArguments");
      const isRight = hasSource && creations.get(address)?.toLowerCase() === code.toLowerCase();
      if (isRight) verified.add(address);
      return answer(isRight, isRight ? "a-receipt" : "The bytecode does not match");
    });
    running.push(mock);
    return { url: mock.url, verified };
  }

  function verify(rpcUrl: string, explorerUrl: string, record: string) {
    const env = {
      ARENA_RPC_URL: rpcUrl,
      ARENA_EXPLORER_KEY: API_KEY,
      HOME: folder.path,
      HARDHAT_DISABLE_TELEMETRY: "true",
    };
    return runBare("scripts/verify.ts", `--deployment ${record} --explorer-api ${explorerUrl}/api`, folder.path, env);
  }

  it("verifies every contract with the arguments that created it, and a second run makes up for a failure", async () => {
    const { rpcUrl, deployment, creations } = await deployed();
    const explorer = await startExplorer(creations, deployment.contracts.beacon);
    const first = await verify(rpcUrl, explorer.url, "record.json");
    expect(first.stderr).to.include("error: Not verified: Beacon.").and.not.include(API_KEY);
    const second = await verify(rpcUrl, explorer.url, "record.json");
    expect([first.code, second.code], second.stderr).to.deep.equal([1, 0]);
    expect([...explorer.verified])
      .to.have.members([...creations.keys()])
      .and.include(deployment.contracts.bots);
  });

  it("verifies the Referees of a release-1 arena that have their source here, and names the others", async () => {
    const chain = await startPublicChain();
    running.push(chain);
    const wallet = await chain.fundedWallet(ownKey("deployer"));
    const deployment = await deployRelease(1, wallet, "https://relay.example");
    writeRecord(folder.file("old.json"), deployment);
    const { stdout } = await runHere(["admin", "league", "add", "gauntlet/2"], {
      ARENA_DEPLOYMENT: folder.file("old.json"),
      ARENA_RPC_URL: chain.url,
      ARENA_PRIVATE_KEY: ownKey("deployer"),
    });
    const creations = new Map<Address, string>([
      [getAddress(/0x\w{40}/.exec(stdout)![0]), artifactOf("Gauntlet2Referee").bytecode],
      [deployment.referees["classic/1"]!, frozenContract(1, "ClassicReferee").bytecode],
    ]);
    const explorer = await startExplorer(creations);
    // Only release 1's checkout has their source.
    for (const address of Object.values(deployment.contracts)) explorer.verified.add(address);

    const { code, stderr } = await verify(chain.url, explorer.url, "old.json");
    expect(code, stderr).to.equal(0);
    expect([...explorer.verified]).to.include.members([...creations.keys()]);
    for (const rules of ["gauntlet/1", "war/1"])
      expect(stderr).to.include(`no source for the Referee at ${deployment.referees[rules]}`);
  });
});
