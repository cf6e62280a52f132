import { type Address, type Hex, parseEventLogs } from "viem";
import { deployContract, writeContract } from "viem/actions";
import { arenaAbi, arenaCall, confirmed, send } from "#client";
import type { World } from "#local";
import { artifactOf } from "../../scripts/generate/artifacts.ts";
import { passTime } from "./world.ts";

/**
 * Lists a league with a stub that claims these limits and is destroyed at once. With `code`, that then takes the stub's
 * address, which is returned. The world's admin loses the role.
 */
export async function listImpostor(world: World, limits: { squadSize: number; tacticsCount: number }, code?: Hex) {
  const { admin, deployment } = world;
  const { abi, bytecode } = artifactOf("ImpostorAdmin");
  const deployed = await confirmed(admin, await deployContract(admin, { abi, bytecode, chain: null }));
  const address = deployed.contractAddress!;
  const call = async (functionName: string, ...args: unknown[]) =>
    confirmed(admin, await writeContract(admin, { abi, address, functionName, args, chain: null }));
  await send(admin, arenaCall(deployment, "transferOwnership", [address]));
  const { logs } = await call("listStub", deployment.contracts.arena, limits.squadSize, limits.tacticsCount);
  await passTime(world, deployment.parameters.priceNotice);
  if (code) await call("place", code);
  const referee: Address = parseEventLogs({ abi: arenaAbi, eventName: "LeagueAdded", logs })[0]!.args.referee;
  return referee;
}
