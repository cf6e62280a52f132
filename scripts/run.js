// Every npm script begins here. Plain JavaScript, because it has to find a Node and the dependencies first.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { onNewEnoughNode, packageRoot, runSetupProgram } from "../bin/node-version.js";

/** @typedef {{ version?: string, optional?: boolean, os?: string[], cpu?: string[], libc?: string[] }} Locked */

/**
 * @param {string} path
 * @returns {Record<string, Locked>}
 */
function packagesIn(path) {
  const file = join(packageRoot, path);
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")).packages : {};
}

/**
 * This machine's binaries count too, though they are optional: npm on Node 20 leaves out those that ask for a newer one.
 * @param {Locked} locked
 * @returns {boolean}
 */
function isNeeded({ optional, os, cpu, libc }) {
  if (!optional) return true;
  if (!os?.includes(process.platform) || !cpu?.includes(process.arch)) return false;
  return !libc || libc.includes(process.report.getReport().header.glibcVersionRuntime ? "glibc" : "musl");
}

/** npm notes what it has installed in a lockfile of its own. */
function installUnlessFresh() {
  const installed = packagesIn("node_modules/.package-lock.json");
  const fresh = Object.entries(packagesIn("package-lock.json")).every(
    ([path, locked]) => path === "" || !isNeeded(locked) || installed[path]?.version === locked.version,
  );
  if (fresh) return;
  console.error("▸ Installing dependencies");
  // `npm ci` begins by deleting everything, where an installation made on Node 20 lacks only a few binaries.
  const install = Object.keys(installed).length > 0 ? ["install", "--no-save"] : ["ci"];
  // No dependency needs its install script, and this package's own would build everything.
  const flags = ["--include=dev", "--ignore-scripts", "--loglevel=error", "--global=false", "--dry-run=false"];
  if (runSetupProgram("npm", [...install, ...flags], packageRoot)) return;
  console.error("error: npm could not install the dependencies. Its own message is above.");
  process.exit(1);
}

await onNewEnoughNode(async () => {
  installUnlessFresh();
  await import("./tasks/index.ts");
});
