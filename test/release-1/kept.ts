import { expect } from "chai";

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function withoutNewFields(today: unknown, frozen: unknown): unknown {
  if (Array.isArray(today) && Array.isArray(frozen)) return today.map((item, at) => withoutNewFields(item, frozen[at]));
  if (!isRecord(today) || !isRecord(frozen)) return today;
  return Object.fromEntries(Object.keys(frozen).map((key) => [key, withoutNewFields(today[key], frozen[key])]));
}

/** Objects may have gained fields, at any depth. No field may have changed or gone, and each list keeps its length. */
export function expectKept(today: unknown, frozen: unknown, what?: string) {
  expect(withoutNewFields(today, frozen), what).to.deep.equal(frozen);
}
