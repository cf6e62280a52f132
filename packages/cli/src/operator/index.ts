// What a command's work needs. Its declaration imports options.ts alone, which loads no viem.
export { explainFailure } from "./explain.ts";
export { EXIT_PASSING_FAULT, NeedsPersonError, PassingFaultError } from "./faults.ts";
export { type Network, openNetwork } from "./network.ts";
export type { KeyOptions, NetworkOptions } from "./options.ts";
export { keepUrlSecret } from "./secrets.ts";
export { hasKey, openWallet } from "./wallet.ts";
