// Every npm script begins here. Plain JavaScript, because it has to find a Node and the dependencies first.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { onNewEnoughNode, packageRoot, runSetupProgram } from "../bin/node-version.js";

/**
 * @param {string} path
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(path) {
  const file = join(packageRoot, path);
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")).packages : {};
}

/** npm notes what it has installed in a lockfile of its own. */
function installUnlessFresh() {
  const installed = packagesIn("node_modules/.package-lock.json");
  const fresh = Object.entries(packagesIn("package-lock.json")).every(
    ([path, { version, optional }]) => path === "" || optional || installed[path]?.version === version,
  );
  if (fresh) return;
  console.error("▸ Installing dependencies");
  // No dependency needs its install script, and this package's own would build everything.
  const install = ["ci", "--include=dev", "--ignore-scripts", "--loglevel=error", "--global=false", "--dry-run=false"];
  if (runSetupProgram("npm", install, packageRoot)) return;
  console.error("error: npm could not install the dependencies. Its own message is above.");
  process.exit(1);
}

await onNewEnoughNode(async () => {
  installUnlessFresh();
  await import("./tasks/index.ts");
});
