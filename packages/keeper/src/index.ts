export { type AgentOptions, runKeeper, runWatcher } from "./agents.ts";
export { type Problem, worstOf } from "./problems.ts";
