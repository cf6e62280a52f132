import { createHash } from "node:crypto";
import { globSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";

/** Of the names and contents of the files that the globs match. It is the same on every system. */
export function digestOf(globs: readonly string[], root = "."): string {
  const hash = createHash("sha256");
  const paths = globSync([...globs], { cwd: root }).map((path) => path.replaceAll(sep, "/"));
  for (const path of paths.sort()) {
    if (statSync(join(root, path)).isFile()) hash.update(path).update(readFileSync(join(root, path)));
  }
  return hash.digest("hex");
}
