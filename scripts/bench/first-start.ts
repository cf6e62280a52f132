import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { USERS_ENVIRONMENT, USERS_NODE } from "../tasks/process.ts";
import { inClone, outputOf } from "./checkout.ts";
import { rounded, secondsSince } from "./figures.ts";

const RELEASE_2 = "99abb2f";

interface FirstStart {
  readonly commit: string;
  readonly secondsToBattle: number;
  /** The second at which each step of the set-up began. */
  readonly steps: Readonly<Record<string, number>>;
}

async function timeStart(clone: string, commit: string): Promise<FirstStart> {
  const began = performance.now();
  const start = spawn("npm", ["start", "--silent", "--", "--headless", "--json"], {
    cwd: clone,
    env: USERS_ENVIRONMENT,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const steps: Record<string, number> = {};
  let secondsToBattle: number | undefined;
  createInterface({ input: start.stderr }).on("line", (line) => {
    console.error(line);
    if (line.startsWith("▸ ")) steps[line.slice(2)] = secondsSince(began);
  });
  createInterface({ input: start.stdout }).on("line", (line) => {
    if (line.includes('"champion"')) secondsToBattle ??= secondsSince(began);
  });
  const [code] = (await once(start, "close")) as [number | null];
  if (code !== 0 || secondsToBattle === undefined) throw new Error("`npm start` played no battle.");
  return { commit, secondsToBattle, steps };
}

/**
 * From a fresh clone to the first final battle, for the last commit and for another, or "none". The last commit goes
 * first, so that any download which is cached on the way favours the other.
 */
export async function firstStartBenchmark(against = RELEASE_2): Promise<object> {
  const node = outputOf(USERS_NODE, ["--version"]);
  const head = await inClone("HEAD", timeStart);
  if (against === "none") return { node, head };
  const other = await inClone(against, timeStart);
  return { node, head, other, ratio: rounded(head.secondsToBattle / other.secondsToBattle) };
}
