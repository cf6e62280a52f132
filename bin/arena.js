#!/usr/bin/env node
import { isCheckout, onNewEnoughNode } from "./node-version.js";

const entry = isCheckout ? "../packages/cli/src/main.ts" : "../dist/packages/cli/src/main.js";

await onNewEnoughNode(() => import(entry));
