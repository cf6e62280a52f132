#!/usr/bin/env node
import { loadChainEngine } from "./chain-engine.js";
import { isCheckout, onNewEnoughNode } from "./node-version.js";

const entry = isCheckout ? "../packages/cli/src/main.ts" : "../dist/packages/cli/src/main.js";

await onNewEnoughNode(() => {
  if (process.argv[2] === "demo") loadChainEngine();
  return import(entry);
});
