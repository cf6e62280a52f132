// The kinds of hex in JSON-RPC.
import type { Hex } from "viem";
import * as z from "zod/mini";

/** A mismatch ends the checks, so that a later one can rely on the form. */
function matching(pattern: RegExp): z.ZodMiniType<Hex> {
  return z.string().check(z.regex(pattern, { abort: true })) as z.ZodMiniType<Hex>;
}

export const quantity = matching(/^0x[0-9a-f]{1,64}$/i);
export const bytes = matching(/^0x[0-9a-f]*$/i).check(z.refine((text) => text.length % 2 === 0));
export const hash = matching(/^0x[0-9a-f]{64}$/i);
export const address = matching(/^0x[0-9a-f]{40}$/i);
