export * from "./odds.ts";
export { type Estimate, estimate, type SimulationOptions } from "./runs.ts";
export * from "./scenarios.ts";
export * from "./summary.ts";
