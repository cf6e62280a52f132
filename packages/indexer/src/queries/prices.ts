import type { ApiPriceList, ApiPrices, Prices } from "#client";
import type { Snapshot } from "./battles.ts";

export function priceListOf(prices: Prices): ApiPriceList {
  return {
    entryFee: String(prices.entryFee),
    starterPrice: String(prices.starterPrice),
    forgePrice: String(prices.forgePrice),
    keeperShare: String(prices.keeperShare),
  };
}

export async function pricesAt({
  db,
  deployment,
  time,
}: Pick<Snapshot, "db" | "deployment" | "time">): Promise<ApiPrices> {
  const latest = await db.selectFrom("prices").selectAll().orderBy("from", "desc").limit(2).execute();
  const inForce = latest.find(({ from }) => from <= time) ?? priceListOf(deployment.parameters);
  const { entryFee, starterPrice, forgePrice, keeperShare } = inForce;
  return {
    inForce: { entryFee, starterPrice, forgePrice, keeperShare },
    coming: latest.find(({ from }) => from > time) ?? null,
  };
}
