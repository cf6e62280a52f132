import { expect } from "chai";

/** The error of work that must fail. */
export function failureOf(work: Promise<unknown>) {
  return work.then(
    () => expect.fail("It did not fail."),
    (error: Error) => error,
  );
}
