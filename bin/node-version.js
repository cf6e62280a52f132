// Plain JavaScript with no dependencies: it runs on an old Node, before anything is installed.
import { spawn, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { constants, homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const FETCHED_MAJOR = 24;

export const packageRoot = fileURLToPath(new URL("..", import.meta.url));
export const isCheckout = existsSync(join(packageRoot, "packages/cli/src/main.ts"));
export const cacheFolder = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "botarena");

/**
 * Hardhat needs 22.13, and running the TypeScript source needs 22.18 or 23.6.
 * @param {string} version
 * @returns {boolean}
 */
export function isNewEnough(version) {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  return major >= 24 || (major === 23 && minor >= 6) || (major === 22 && minor >= 18);
}

/**
 * Runs a set-up program. Its output goes to standard error, which keeps standard output free for JSON.
 * @param {string} program
 * @param {string[]} args
 * @param {string} cwd
 * @returns {boolean} Whether it succeeded.
 */
export function runSetupProgram(program, args, cwd) {
  return spawnSync(program, args, { cwd, stdio: ["ignore", 2, 2], shell: process.platform === "win32" }).status === 0;
}

/**
 * Installs one npm package into a folder of its own.
 * @param {string} folder
 * @param {string} spec
 */
export function installInto(folder, spec) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), "{}\n");
  const quietly = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
  runSetupProgram("npm", ["install", "--prefix", ".", ...quietly, spec], folder);
}

/**
 * @param {string} folder
 * @returns {string | undefined} The Node program, if it could be fetched.
 */
function fetchNode(folder) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(dirname(folder), { recursive: true });
  const conda = ["create", "-y", "-q", "-p", folder, "--override-channels", "-c", "conda-forge"];
  if (!runSetupProgram("micromamba", [...conda, `nodejs=${FETCHED_MAJOR}`], dirname(folder))) {
    const platform = process.platform === "win32" ? "win" : process.platform;
    const name = `node-${platform === "darwin" && process.arch === "arm64" ? "bin-" : ""}${platform}-${process.arch}`;
    installInto(folder, `node@npm:${name}@${FETCHED_MAJOR}`);
  }
  return findNode(folder);
}

/**
 * @param {string} folder
 * @returns {string | undefined}
 */
function findNode(folder) {
  return ["bin/node", "node.exe", "node_modules/node/bin/node", "node_modules/node/bin/node.exe"]
    .map((path) => join(folder, path))
    .find((path) => existsSync(path) && spawnSync(path, ["--version"]).status === 0);
}

/** @returns {string} */
function privateNode() {
  const folder = isCheckout ? join(packageRoot, ".node") : join(cacheFolder, "node");
  let program = findNode(folder);
  if (program) return program;
  console.error(`Node ${process.versions.node} is too old for Botarena. Fetching Node ${FETCHED_MAJOR} into ${folder}`);
  program = fetchNode(folder);
  if (program) return program;
  console.error(`Could not fetch Node ${FETCHED_MAJOR}. Install Node 22.18 or later, and run this again.`);
  process.exit(1);
}

/**
 * Runs `main` here if this Node is new enough, and else runs the whole script again on one that is.
 * @param {() => Promise<unknown>} main
 * @returns {Promise<void>}
 */
export async function onNewEnoughNode(main) {
  if (isNewEnough(process.versions.node)) {
    if (process.env.BOTARENA_RELAUNCHED) followLauncher();
    await main();
    return;
  }
  const program = privateNode();
  const child = spawn(program, process.argv.slice(1), {
    stdio: ["inherit", "inherit", "inherit", "ipc"],
    env: { ...process.env, BOTARENA_RELAUNCHED: "1", PATH: `${dirname(program)}${delimiter}${process.env.PATH ?? ""}` },
  });
  for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
    process.on(signal, () => child.kill(signal));
  }
  child.on("exit", (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));
}

/** SIGKILL cannot be passed on, but it closes the launcher's channel. */
function followLauncher() {
  delete process.env.BOTARENA_RELAUNCHED;
  process.on("disconnect", () => process.kill(process.pid, "SIGTERM"));
  process.channel?.unref();
}
