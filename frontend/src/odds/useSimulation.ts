import { useEffect, useRef, useState } from "react";
import { useSite } from "../site/site.ts";
import type { JobAnswer, JobInput, JobName, Report } from "./jobs.ts";

export interface Simulation<Answer> {
  /** While `pending`, this is a rough answer or the answer to the last question. */
  readonly answer: Answer | undefined;
  readonly pending: boolean;
  readonly error: string | undefined;
}

/**
 * Runs a job in a worker of its own. Without an input it waits. The input is compared by value, so it needs no memo,
 * but a time in it that ticks would start the work again with every tick.
 */
export function useSimulation<Name extends JobName>(
  name: Name,
  input: JobInput<Name> | undefined,
): Simulation<JobAnswer<Name>> {
  const { version } = useSite().deployment.parameters;
  const job = input && JSON.stringify([name, { version, ...input }]);
  const [report, setReport] = useState<Report<JobAnswer<Name>>>();
  const worker = useRef<Worker>(undefined);

  useEffect(() => {
    if (!job) return;
    const running = (worker.current ??= new Worker(new URL("simulation.worker.ts", import.meta.url), {
      type: "module",
    }));
    running.onmessage = ({ data }: MessageEvent<Report<JobAnswer<Name>>>) => setReport(data);
    running.onerror = () => {
      worker.current = undefined;
      setReport({ job, done: true, error: "The simulator did not start. Check your connection and reload the page." });
    };
    running.postMessage(job);
  }, [job]);

  useEffect(
    () => () => {
      worker.current?.terminate();
      worker.current = undefined;
    },
    [],
  );

  const current = report?.job === job ? report : undefined;
  return { answer: report?.answer, pending: !current?.done, error: current?.error };
}
