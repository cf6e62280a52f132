import js from "@eslint/js";
import { createNodeResolver, importX } from "eslint-plugin-import-x";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores, includeIgnoreFile } from "eslint/config";
import globals from "globals";
import { fileURLToPath } from "node:url";
import tseslint from "typescript-eslint";

/** Imports point one way: each part, with the parts that it may use. */
const LAYERS = {
  "packages/rules": [],
  "packages/art": ["rules"],
  "packages/client": ["rules"],
  "packages/node": ["rules", "client"],
  "packages/keeper": ["rules", "client", "node"],
  "packages/indexer": ["rules", "client", "node"],
  "packages/site": ["rules", "art", "client", "node", "indexer"],
  "packages/local": ["rules", "client", "node", "keeper", "indexer", "site"],
  frontend: ["rules", "art", "client"],
  "packages/cli": ["rules", "client", "node", "keeper", "indexer", "site", "local"],
};
const PACKAGES = ["rules", "art", "client", "node", "keeper", "indexer", "site", "local", "cli"];
const RUNS_IN_BROWSERS = ["packages/rules", "packages/art", "packages/client", "frontend"];

/** The page's folders, lowest first. Each may import the rows above its own, so no screen imports another. */
const PAGE_LAYERS = [
  ["ui", "site"],
  ["chain", "replay"],
  ["wallet", "odds"],
  ["transactions"],
  ["results"],
  ["collection"],
  ["cups"],
  ["home", "fight", "lab", "forge", "garage", "bot", "battle", "history", "report"],
  ["app"],
];

/** It lists what is allowed, so a new folder cannot be imported until it has a row. */
function pageZone(folder, _place, row) {
  const lower = PAGE_LAYERS.slice(0, PAGE_LAYERS.indexOf(row)).flat();
  const message = `${folder} may import only: ${lower.join(", ") || "itself"}.`;
  return { target: `frontend/src/${folder}`, from: "frontend/src", except: [folder, ...lower], message };
}

function layerRules([folder, allowed]) {
  const forbidden = PACKAGES.filter((name) => !allowed.includes(name));
  const patterns = [
    {
      regex: `^#(${forbidden.join("|")})(/|$)`,
      message: `${folder} may import only: ${allowed.join(", ") || "itself"}.`,
    },
    { regex: `^\\.\\./.*(${PACKAGES.join("|")})/src/`, message: "Import another package by its #name." },
  ];
  if (RUNS_IN_BROWSERS.includes(folder)) patterns.push({ regex: "^node:", message: "This runs in browsers." });
  return { files: [`${folder}/src/**`], rules: { "no-restricted-imports": ["error", { patterns }] } };
}

export default defineConfig(
  includeIgnoreFile(fileURLToPath(new URL(".gitignore", import.meta.url))),
  // The example projects have types only once they are installed and compiled.
  globalIgnores(["releases/", "examples/*/test/", "examples/*/scripts/"]),
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: globals.node } },
  {
    files: ["**/*.{ts,tsx}"],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { project: ["./tsconfig.lint.json", "./frontend/tsconfig.json"] } },
    rules: {
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "@typescript-eslint/no-non-null-assertion": "error",
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
      "@typescript-eslint/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
      eqeqeq: "error",
    },
  },
  {
    plugins: { "import-x": importX },
    settings: { "import-x/extensions": [".ts", ".tsx", ".js"], "import-x/resolver-next": [createNodeResolver()] },
    rules: { "import-x/no-cycle": ["error", { ignoreExternal: true, includeTypes: true }] },
  },
  {
    files: ["frontend/src/**/*.{ts,tsx}"],
    extends: [reactHooks.configs.flat.recommended],
    rules: {
      "import-x/no-restricted-paths": [
        "error",
        { basePath: import.meta.dirname, zones: PAGE_LAYERS.flatMap((row) => row.map(pageZone)) },
      ],
    },
  },
  ...Object.entries(LAYERS).map(layerRules),
  {
    files: ["packages/rules/src/**"],
    rules: {
      "no-restricted-globals": ["error", "Date", "performance", "crypto", "fetch", "process", "console"],
      "no-restricted-properties": ["error", { object: "Math", property: "random" }],
    },
  },
  {
    // Tests need no type annotations. The rules that catch an un-awaited `expect` stay on.
    files: ["**/test/**/*.ts"],
    rules: Object.fromEntries(
      [
        "explicit-module-boundary-types",
        "no-explicit-any",
        "no-non-null-assertion",
        "no-unsafe-argument",
        "no-unsafe-assignment",
        "no-unsafe-call",
        "no-unsafe-member-access",
        "no-unsafe-return",
      ].map((rule) => [`@typescript-eslint/${rule}`, "off"]),
    ),
  },
);
