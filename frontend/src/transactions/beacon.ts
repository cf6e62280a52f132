import { type Deployment, fetchRound, type SignedRound } from "#client";
import { ExplainedError } from "../chain/problems.ts";
import { absoluteUrl } from "../site/site.ts";

/** Loaded only for a keeper's work, since checking a signature takes a whole pairing library. */
export async function signedRoundOf({ drand }: Deployment, round: number): Promise<SignedRound> {
  const signed = await fetchRound(drand, absoluteUrl("beacon"), round).catch((cause: unknown) => {
    throw new ExplainedError(`The beacon gave no valid signature of drand round ${round}. Try again later.`, { cause });
  });
  if (!signed) throw new ExplainedError(`drand round ${round} is not out yet. Try again in a moment.`);
  return signed;
}
