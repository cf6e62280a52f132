// Code that must start quickly imports a single module instead, as `#client/node/faults`, and so loads no viem.
export * from "./deploy.ts";
export * from "./explain.ts";
export * from "./faults.ts";
export * from "./files.ts";
export * from "./keys/development.ts";
export * from "./keys/wallet.ts";
export * from "./network.ts";
export * from "./ports.ts";
export * from "./records.ts";
export * from "./rpc/endpoint.ts";
export * from "./rpc/failover.ts";
export * from "./secrets.ts";
