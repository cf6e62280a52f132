import type { ApiPriceList, ApiPrices, Prices } from "#client";
import type { Snapshot } from "./battles.ts";

export function priceListOf(prices: Prices | ApiPriceList): ApiPriceList {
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
  return {
    inForce: priceListOf(latest.find(({ from }) => from <= time) ?? deployment.parameters),
    coming: latest.find(({ from }) => from > time) ?? null,
  };
}
