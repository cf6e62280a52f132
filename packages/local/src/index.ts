export * from "./beacon.ts";
export * from "./chain.ts";
export * from "./demo/cheat.ts";
export * from "./demo/crowd.ts";
export * from "./demo/cups.ts";
export * from "./demo/demo.ts";
export * from "./world.ts";
