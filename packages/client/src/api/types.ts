// The API's answers. schemas.ts says what each field means.
import type { z } from "zod";
import type { Frozen } from "../deployment.ts";
import type * as schemas from "./schemas.ts";

type Answer<Schema> = Frozen<z.output<Schema>>;

export interface ApiPage<Item> {
  readonly items: readonly Item[];
  /** The `cursor` of the next page, or null after the last. */
  readonly next: string | null;
}

export type ApiBot = Answer<typeof schemas.bot>;
export type ApiBotWithHistory = Answer<typeof schemas.botWithHistory>;
export type Tally = ApiBotWithHistory["echoes"];
export type LeagueTally = ApiBot["leagues"][number];
export type RankedBot = Answer<typeof schemas.rankedBot>;
export type RankedPlayer = Answer<typeof schemas.rankedPlayer>;

export type ApiSeasons = Answer<typeof schemas.seasons>;
export type ApiSeason = ApiSeasons["items"][number];
export type ApiTier = ApiSeasons["tiers"][number];
export type ApiStanding = Answer<typeof schemas.standing>;
export type ApiLadder = Answer<typeof schemas.ladder>;
export type ApiListedStanding = ApiLadder["items"][number];
export type ApiMoves = Answer<typeof schemas.moves>;
export type ApiMove = ApiMoves["items"][number];
export type ApiPodiums = Answer<typeof schemas.podiums>;
export type ApiPodium = ApiPodiums["items"][number];

export type ApiBattle = Answer<typeof schemas.battle>;
export type ApiResult = NonNullable<ApiBattle["result"]>;
export type ApiDispute = NonNullable<ApiResult["dispute"]>;
export type ApiEchoPart = NonNullable<ApiBattle["echo"]>;
export type ApiQueue = Answer<typeof schemas.queue>;
export type ApiTicket = ApiQueue["items"][number];
export type ApiPrices = Answer<typeof schemas.prices>;
export type ApiPriceList = ApiPrices["inForce"];

export type ApiCup = Answer<typeof schemas.cup>;
export type ApiCupWithBracket = Answer<typeof schemas.cupWithBracket>;
export type ApiNames = Answer<typeof schemas.names>;
export type ApiName = ApiNames["items"][number];

export type ApiReport = Answer<typeof schemas.report>;
export type ApiDay = ApiReport["days"][number];
export type ApiFigures = ApiReport["total"];
export type ApiWaits = ApiFigures["waits"]["live"];
export type ApiKeeperAccount = ApiFigures["keepers"][number];

export type ApiHealth = Answer<typeof schemas.health>;
export type ApiUpdate = Answer<typeof schemas.update>;
export type ApiProblem = Answer<typeof schemas.problem>;
