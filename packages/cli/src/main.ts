import { reportFailure } from "./failure.ts";
import { createProgram } from "./program.ts";

// `arena replay 7 | head` closes the pipe early, which is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

await createProgram().parseAsync().catch(reportFailure);
