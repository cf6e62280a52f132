import type { ApiPriceList, ApiPrices, Deployment } from "#client";
import type { Snapshot } from "./battles.ts";

function firstPrices({ parameters }: Deployment): ApiPriceList {
  return {
    entryFee: String(parameters.entryFee),
    starterPrice: String(parameters.starterPrice),
    forgePrice: String(parameters.forgePrice),
    keeperShare: String(parameters.keeperShare),
  };
}

export async function pricesAt({ db, deployment, time }: Snapshot): Promise<ApiPrices> {
  const latest = await db.selectFrom("prices").selectAll().orderBy("from", "desc").limit(2).execute();
  const inForce = latest.find(({ from }) => from <= time) ?? firstPrices(deployment);
  const { entryFee, starterPrice, forgePrice, keeperShare } = inForce;
  return {
    inForce: { entryFee, starterPrice, forgePrice, keeperShare },
    coming: latest.find(({ from }) => from > time) ?? null,
  };
}
