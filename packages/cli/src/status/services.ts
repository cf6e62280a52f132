import { type DrandChain, fetchRound, latestRound } from "#client";
import { explainFailure, guardedEndpoint, hostOf } from "#client/node";

const PROBE_TIMEOUT_MS = 5000;
/** Relays take a moment to publish a round, and clocks differ. */
const RELAY_SLACK_SECONDS = 15;

export interface ServiceStatus {
  readonly host: string;
  /** Nothing, if it works. */
  readonly problem: string | null;
}

async function probe(url: string, check: () => Promise<unknown>): Promise<ServiceStatus> {
  const problem = await check().then(
    () => null,
    (error: unknown) => explainFailure(error).message,
  );
  return { host: hostOf(url), problem };
}

/** A fallback is otherwise first tried on the day that it is needed. */
export function probeEndpoint(url: string, chainId: number): Promise<ServiceStatus> {
  return probe(url, () => guardedEndpoint(url, { id: chainId })({ method: "eth_blockNumber" }, PROBE_TIMEOUT_MS));
}

/** Fetches and verifies a recent round. */
export function probeRelay(url: string, drand: DrandChain, time: number): Promise<ServiceStatus> {
  const round = latestRound(drand, time - RELAY_SLACK_SECONDS);
  return probe(url, async () => {
    if (!(await fetchRound(drand, url, round))) throw new Error(`The drand relay ${hostOf(url)} lacks round ${round}.`);
  });
}
