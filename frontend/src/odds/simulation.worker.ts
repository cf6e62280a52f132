import { type JobName, JOBS, type Report } from "./jobs.ts";

let timer: ReturnType<typeof setTimeout> | undefined;

function* reportsOf(job: string): Generator<Report> {
  try {
    const [name, input] = JSON.parse(job) as [JobName, never];
    let answer: unknown;
    for (answer of JOBS[name](input)) yield { job, answer, done: false };
    yield { job, answer, done: true };
  } catch (error) {
    yield { job, done: true, error: error instanceof Error ? error.message : String(error) };
  }
}

/** Works in steps with a timer between them, so that a newer job can take over. */
function proceed(reports: Generator<Report>): void {
  timer = setTimeout(() => {
    const next = reports.next();
    if (next.done) return;
    postMessage(next.value);
    proceed(reports);
  });
}

addEventListener("message", ({ data }: MessageEvent<string>) => {
  clearTimeout(timer);
  proceed(reportsOf(data));
});
