// Installs the package outside the checkout, as a user would, and tries it. `--git` installs from the last commit.
import assert from "node:assert/strict";
import { execFile, execFileSync, spawn } from "node:child_process";
import { copyFileSync, cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { build } from "esbuild";
import solc from "solc";
import { developmentKey } from "#node";
import { version } from "#node/package";
import { toolScript, USERS_ENVIRONMENT, USERS_NODE, whileServing } from "./tasks/process.ts";

const project = mkdtempSync(join(tmpdir(), "botarena-package-"));
const command = join(project, "node_modules/.bin/arena");
const examples = join(project, "node_modules/botarena/examples");
const env = {
  ...USERS_ENVIRONMENT,
  XDG_CACHE_HOME: join(project, "cache"),
  INIT_CWD: undefined,
  HARDHAT_DISABLE_TELEMETRY: "true",
};

function run(program: string, args: readonly string[], cwd = project): string {
  console.error(`▸ ${[program.split("/").at(-1), ...args].join(" ")}`);
  return execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

function install(): void {
  const source = process.argv.includes("--git")
    ? `git+${pathToFileURL(process.cwd()).href}`
    : `./${run("npm", ["pack", "--silent", "--pack-destination", project], process.cwd()).trim()}`;
  writeFileSync(join(project, "package.json"), JSON.stringify({ private: true, type: "module" }));
  run("npm", ["install", "--loglevel=error", "--no-audit", "--no-fund", source, "@types/node@22"]);
  assert(!existsSync(join(project, "node_modules/solc")), "The package must need no compiler.");
}

function tryCommandsAlone(): void {
  assert.equal(run(command, ["--version"]).trim(), version);
  assert.match(run(command, ["--help"]), /Examples:/);
  assert.match(run(command, ["simulate", join(examples, "gauntlet.json"), "--json"]), /"winRate"/);
  assert.match(run(command, ["rate", join(examples, "roster.csv"), "--json"]), /"lineups"/);
  assert.match(
    run(command, ["demo", "--headless", "--cheating-keeper", "--league", "war", "--json"]),
    /"overturned":true/,
  );
}

/** Every import is looked up as Hardhat does it, through the installed package's `exports`. */
function trySolidity(): void {
  const require = createRequire(join(project, "package.json"));
  const read = (path: string): { contents: string } => {
    const contents = readFileSync(require.resolve(path), "utf8");
    assert.match(contents, /^pragma solidity \^/m, `${path} must not pin one compiler.`);
    return { contents };
  };
  const source = (path: string): object => ({ content: readFileSync(join(examples, path), "utf8") });
  const sources = { "Fan.sol": source("Fan.sol"), "Sumo.sol": source("league/contracts/SumoReferee.sol") };
  const input = { language: "Solidity", sources, settings: { outputSelection: { "*": { Fan: ["evm.bytecode"] } } } };
  const compile = solc.compile as (input: string, callbacks: object) => string;
  const output = compile(JSON.stringify(input), { import: read });
  assert.match(output, /"object":"[0-9a-f]+"/, output);
}

function serve(args: readonly string[], use: (line: string) => Promise<void>): Promise<void> {
  console.error(`▸ arena ${args.join(" ")}`);
  return whileServing(spawn(command, args, { cwd: project, env, stdio: ["ignore", "pipe", "inherit"] }), use);
}

async function tryCommandsOnDemo(url: string, rpcUrl: string): Promise<void> {
  const onDemo = (...args: string[]): string => run(command, [...args, "--rpc-url", rpcUrl]);
  // The sparring players may still be entering when the first pass looks.
  assert([1, 2, 3].some(() => onDemo("keeper", "--once").includes('"settled"')));
  assert.match(onDemo("replay", "1"), /The recorded result is right/);
  // No command comes between these two: while one blocks this process, the site would close the connection unseen.
  assert.match(await (await fetch(url)).text(), /<script type="module"/);
  assert.equal((await fetch(`${url}/battles/1/preview.png`)).headers.get("Content-Type"), "image/png");
  onDemo("watch", "--once");
  assert.match(onDemo("status"), /classic/i);
  onDemo("admin", "pause");
  onDemo("admin", "unpause");
  onDemo("deploy", "--dry-run");
  await serve(["serve", "--port", "0", "--rpc-url", rpcUrl], async (line) => {
    const [site] = /http:\/\/127\.0\.0\.1:\d+/.exec(line) ?? [];
    const signal = AbortSignal.timeout(60_000);
    while (!(await fetch(`${site}/api/hall-of-fame`, { signal })).ok) await sleep(200);
  });
}

/** The demo has no keeper, so passes are made while the example waits. */
async function tryPlaying(url: string, rpcUrl: string): Promise<void> {
  console.error("▸ node play.js");
  const settings = { cwd: project, env: { ...env, ARENA_PRIVATE_KEY: developmentKey(0) }, timeout: 120_000 };
  const playing = promisify(execFile)(USERS_NODE, ["play.js", url, rpcUrl], settings);
  const ended = Promise.allSettled([playing]);
  while (!(await Promise.race([ended, sleep(1000)]))) run(command, ["keeper", "--once", "--rpc-url", rpcUrl]);
  assert.match((await playing).stdout, /The result is verified/);
}

async function tryLibrary(url: string, rpcUrl: string): Promise<void> {
  const programs = ["check-battle.ts", "play.ts"];
  for (const name of programs) {
    copyFileSync(join(examples, name), join(project, name));
    // The tests run these, and here their types are checked too.
    copyFileSync(join("releases/2/examples", name), join(project, `released-${name}`));
  }
  const checked = programs.flatMap((name) => [name, `released-${name}`]);
  const tsc = [resolve(toolScript("typescript", "tsc")), ...checked, "--strict", "--skipLibCheck", "--types", "node"];
  run(process.execPath, [...tsc, "--module", "preserve", "--moduleResolution", "bundler", "--noEmit"]);
  run(process.execPath, [...tsc, "--module", "nodenext"]);
  assert.match(run(USERS_NODE, ["check-battle.js", url, "1"]), /The record is right/);
  await tryPlaying(url, rpcUrl);

  // Bundling for a browser fails on any import of Node's own modules.
  const contents = 'export * from "botarena/rules"; export * from "botarena/client";';
  await build({
    stdin: { contents, resolveDir: project },
    bundle: true,
    platform: "browser",
    format: "esm",
    write: false,
  });
}

/** A project that has only what docs/hardhat.md opens with. */
function writeManualsProject(folder: string): void {
  const manual = readFileSync("docs/hardhat.md", "utf8");
  const [test = "", config = ""] = [...manual.matchAll(/^```ts\n(.*?)^```/gms)].map(([, code]) => code);
  mkdirSync(join(folder, "test"), { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify({ type: "module" }));
  writeFileSync(join(folder, "test/arena.ts"), test);
  writeFileSync(join(folder, "hardhat.config.ts"), config);
}

/** Each is a folder of its own below the one install. Hardhat needs a newer Node than the user's may be. */
function tryHardhatProjects(): void {
  const manifest = readFileSync(join(examples, "guild/package.json"), "utf8");
  const { devDependencies } = JSON.parse(manifest) as { devDependencies: Record<string, string> };
  const tools = Object.entries(devDependencies).map(([name, range]) => `${name}@${range}`);
  const npm = process.env.npm_execpath;
  assert(npm, "Run this as `npm run try-package`.");
  run(process.execPath, [npm, "install", "--loglevel=error", "--no-audit", "--no-fund", ...tools]);

  writeManualsProject(join(project, "manual"));
  for (const name of ["guild", "league"]) cpSync(join(examples, name), join(project, name), { recursive: true });
  for (const name of ["manual", "guild", "league"]) {
    const output = run(process.execPath, [join(project, "node_modules/.bin/hardhat"), "test"], join(project, name));
    assert.match(output, /[1-9]\d* passing/, output);
  }
}

try {
  install();
  trySolidity();
  tryCommandsAlone();
  await serve(["demo", "--no-keeper", "--port", "0", "--rpc-port", "0", "--json"], async (line) => {
    const { url, rpcUrl } = JSON.parse(line) as { url: string; rpcUrl: string };
    await tryCommandsOnDemo(url, rpcUrl);
    await tryLibrary(url, rpcUrl);
  });
  tryHardhatProjects();
  console.error("The installed package works.");
} finally {
  rmSync(project, { recursive: true, force: true });
}
