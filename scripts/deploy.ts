// Deploys an arena to a running Hardhat node, with keepers admitted and bonded, and writes its record.
import { network } from "hardhat";
import { LOCAL_CHAIN_ID } from "#client";
import { localRecordPath, LOOPBACK, NeedsPersonError, openRpc, writeRecord } from "#node";
import { deployLocalArena } from "#local";
import { reportFailure } from "../packages/cli/src/program.ts";

/** Where `arena beacon` will serve. */
const RELAY = process.env.BEACON_URL || `http://${LOOPBACK}:8546`;

try {
  const { networkConfig } = await network.create();
  const url = networkConfig.type === "http" && (await networkConfig.url.getUrl());
  if (!url || !(await openRpc([url])).isLocal) {
    throw new NeedsPersonError(
      `This needs a running node of chain ${LOCAL_CHAIN_ID}: add --network localhost. For any other, use \`arena deploy\`.`,
    );
  }
  const { deployment } = await deployLocalArena(url, RELAY);
  const path = localRecordPath(Number(new URL(url).port));
  writeRecord(path, deployment, { replace: true });
  console.log(`The arena is at ${deployment.contracts.arena}. Its record is ${path}.`);
} catch (error) {
  await reportFailure(error);
}
