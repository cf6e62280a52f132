import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

// The compiled files stand one folder deeper, under dist/.
export const packageRoot: string = fileURLToPath(
  new URL(import.meta.url.endsWith(".ts") ? "../../.." : "../../../..", import.meta.url),
);

export const pageFolder: string = join(packageRoot, "dist/page");

export const { version } = JSON.parse(readFileSync(join(packageRoot, "package.json"), "utf8")) as { version: string };
