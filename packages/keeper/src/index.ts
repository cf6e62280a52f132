export { type AgentOptions, DEFAULTS, runKeeper, runWatcher } from "./agents.ts";
export { createMonitor, type Monitor } from "./monitor.ts";
export { type Preview, previewKeeper, type PreviewOptions, previewWatcher } from "./preview.ts";
export { type Problem, severityOf } from "./problems.ts";
