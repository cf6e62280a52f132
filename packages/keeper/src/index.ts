export { type AgentOptions, DEFAULTS, runKeeper, runWatcher } from "./agents.ts";
export { presentTime } from "./head.ts";
export type { Observer } from "./loops.ts";
export { type BreakEven, breakEvenOf } from "./money.ts";
export { BATTLE_CHANGES } from "./outcomes.ts";
export type { Pass } from "./pass.ts";
export { overdueWork } from "./plan.ts";
export { type Preview, previewKeeper, type PreviewOptions, previewWatcher } from "./preview.ts";
export { isHeldUp, type Problem, PROBLEM_CODES, severityOf } from "./problems.ts";
