import { createProgram, reportFailure } from "./program.ts";

// `arena replay 7 | head` closes the pipe early, which is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

// Node 22 calls its own SQLite experimental, which an operator can do nothing about.
process.removeAllListeners("warning").on("warning", ({ name, message }) => {
  if (name !== "ExperimentalWarning") console.error(`warning: ${message}`);
});

await createProgram().parseAsync().catch(reportFailure);
