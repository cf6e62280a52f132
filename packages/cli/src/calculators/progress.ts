import { figure } from "../terminal.ts";

const QUIET_MILLISECONDS = 1000;
const CLEAR_LINE = "\r\x1b[K";

/** Says nothing for the first second. Then it keeps one line up to date on a terminal, or adds one a second to a log. */
export function progressReporter(
  runs: number,
  output: { readonly isTTY?: boolean; write(text: string): unknown } = process.stderr,
  now: () => number = () => performance.now(),
): (done: number) => void {
  let nextReport = now() + QUIET_MILLISECONDS;
  return (done) => {
    if (now() < nextReport) return;
    const line = `Simulating: ${Math.floor((100 * done) / runs)}% (${figure(done)} of ${figure(runs)} runs)`;
    if (output.isTTY) {
      output.write(done < runs ? CLEAR_LINE + line : CLEAR_LINE);
    } else {
      output.write(`${line}\n`);
      nextReport = now() + QUIET_MILLISECONDS;
    }
  };
}
