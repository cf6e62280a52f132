import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Deployment, stringifyDeployment } from "../deployment.ts";

const RECORDS_FOLDER = "deployments";

export function recordPath(chainId: number): string {
  return join(RECORDS_FOLDER, `chain-${chainId}.json`);
}

/** Each demo has a chain of its own, and all share one chain id, so their records go by port. */
export function demoRecordPath(rpcPort: number): string {
  return join(RECORDS_FOLDER, `local-${rpcPort}.json`);
}

/** An interruption leaves the old file or the new one, never a part of one. */
export function writeWhole(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  const draft = `${path}.${process.pid}.tmp`;
  writeFileSync(draft, text, { flush: true });
  renameSync(draft, path);
}

/** Fails if the file exists, unless told to replace it: a record is the only note of where an arena lives. */
export function writeRecord(path: string, deployment: Deployment, options: { readonly replace?: boolean } = {}): void {
  if (!options.replace && existsSync(path)) throw new Error(`${path} exists, and a record is never overwritten.`);
  writeWhole(path, stringifyDeployment(deployment));
}
