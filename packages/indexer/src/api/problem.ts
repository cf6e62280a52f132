import type { ApiProblem } from "#client";

/** An answer other than 200, whose message is for the client. */
export class Problem extends Error {
  override readonly name = "Problem";
  readonly status: 400 | 404 | 405 | 503;
  readonly body: ApiProblem;

  constructor(status: Problem["status"], message: string, parameter?: string) {
    super(message);
    this.status = status;
    this.body = parameter === undefined ? { error: message } : { error: message, parameter };
  }
}
