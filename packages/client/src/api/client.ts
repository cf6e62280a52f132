import { EventSourceParserStream } from "eventsource-parser/stream";
import type { Address } from "viem";
import type { CupAccess, CupState, Kind } from "./terms.ts";
import type {
  ApiBattle,
  ApiBot,
  ApiBotWithHistory,
  ApiCup,
  ApiCupWithBracket,
  ApiHealth,
  ApiLadder,
  ApiMoves,
  ApiNames,
  ApiPage,
  ApiPodiums,
  ApiPrices,
  ApiProblem,
  ApiQueue,
  ApiReport,
  ApiSeasons,
  ApiStanding,
  ApiUpdate,
  RankedBot,
  RankedPlayer,
} from "./types.ts";

const TIMEOUT_MS = 10_000;
const RECONNECT_MS = 2000;
/** The server sends a heartbeat three times as often. */
const SILENCE_MS = 45_000;

export interface PageQuery {
  readonly limit?: number;
  readonly cursor?: string;
}

export interface LeagueQuery extends PageQuery {
  readonly league?: number;
}

export interface RankingQuery extends LeagueQuery {
  /** Later pages show the ranking as it stood on the first. Once that is too long ago, they fail with status 410. */
  readonly pinned?: boolean;
}

export interface BotRankingQuery extends RankingQuery {
  /** Leave out the bots that never fought. */
  readonly fought?: boolean;
}

export interface LadderQuery extends RankingQuery {
  readonly league: number;
  /** A season's id. The current one unless it is named. */
  readonly season?: string;
}

export interface QueueQuery extends LeagueQuery {
  readonly kind?: Kind;
}

export interface BattleQuery extends LeagueQuery {
  readonly kind?: Kind;
  readonly bot?: number;
  readonly owner?: Address;
  /** A bot whose echo fought. It does not go with `bot`. */
  readonly echoOf?: number;
}

export interface CupQuery extends PageQuery {
  readonly state?: CupState;
  readonly access?: CupAccess;
  /** One who hosts it or is entered. */
  readonly player?: Address;
  readonly guest?: Address;
  readonly wonBy?: Address;
}

export class ApiError extends Error {
  override readonly name = "ApiError";
  /** The HTTP status, or 0 if there was no answer. */
  readonly status: number;

  constructor(status: number, message: string, options?: ErrorOptions) {
    super(message, options);
    this.status = status;
  }
}

async function fetchJson(url: string): Promise<{ readonly status: number; readonly body: unknown }> {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    return { status: response.status, body: await response.json() };
  } catch (cause) {
    throw new ApiError(0, "The indexer does not answer.", { cause });
  }
}

function failureOf({ status, body }: { readonly status: number; readonly body: unknown }): ApiError {
  return new ApiError(status, (body as Partial<ApiProblem> | null)?.error ?? `The indexer answered HTTP ${status}.`);
}

async function readUpdates(url: string, stop: AbortSignal, onUpdate: (update: ApiUpdate) => void): Promise<void> {
  const connection = new AbortController();
  const abort = (): void => connection.abort();
  let silence = setTimeout(abort, SILENCE_MS);
  const heard = (): void => {
    clearTimeout(silence);
    silence = setTimeout(abort, SILENCE_MS);
  };
  stop.addEventListener("abort", abort);
  try {
    const { ok, body } = await fetch(url, { signal: connection.signal });
    if (!ok || !body) return;
    // A heartbeat is a comment.
    const parser = new EventSourceParserStream({ onComment: heard });
    const events = body.pipeThrough(new TextDecoderStream()).pipeThrough(parser).getReader();
    for (let next = await events.read(); !next.done; next = await events.read()) {
      heard();
      if (next.value.event === "update") onUpdate(JSON.parse(next.value.data) as ApiUpdate);
    }
  } finally {
    clearTimeout(silence);
    stop.removeEventListener("abort", abort);
    abort();
  }
}

/** Unlike EventSource, this also comes back after an HTTP error, and notices a connection that has gone silent. */
function watchUpdates(url: string, onUpdate: (update: ApiUpdate) => void, onLost?: () => void): () => void {
  const stop = new AbortController();
  let retry: ReturnType<typeof setTimeout> | undefined;
  const lost = (): void => {
    if (stop.signal.aborted) return;
    retry = setTimeout(connect, RECONNECT_MS * (0.5 + Math.random()));
    onLost?.();
  };
  const connect = (): void => void readUpdates(url, stop.signal, onUpdate).then(lost, lost);
  connect();
  return () => {
    clearTimeout(retry);
    stop.abort();
  };
}

function apiAt(root: string) {
  const get = async <Body>(path: string, query: object = {}): Promise<Body> => {
    const given = Object.entries(query).filter(([, value]) => value !== undefined);
    const search = new URLSearchParams(given.map(([name, value]): [string, string] => [name, String(value)]));
    const answer = await fetchJson(`${root}${path}${given.length > 0 ? "?" : ""}${search.toString()}`);
    if (answer.status !== 200) throw failureOf(answer);
    return answer.body as Body;
  };
  const find = <Body>(path: string, query?: object): Promise<Body | undefined> =>
    get<Body>(path, query).catch((error: unknown) => {
      if (error instanceof ApiError && error.status === 404) return undefined;
      throw error;
    });
  return {
    hallOfFame: (query?: BotRankingQuery) => get<ApiPage<RankedBot>>("/hall-of-fame", query),
    players: (query?: RankingQuery) => get<ApiPage<RankedPlayer>>("/players", query),
    botRank: (id: number, league?: number, query?: Pick<BotRankingQuery, "fought">) =>
      find<RankedBot>(`/hall-of-fame/${id}`, { ...query, league }),
    playerRank: (owner: Address, league?: number) => find<RankedPlayer>(`/players/${owner}`, { league }),
    seasons: () => get<ApiSeasons>("/seasons"),
    ladder: ({ season = "current", ...query }: LadderQuery) => get<ApiLadder>(`/seasons/${season}`, query),
    /** A player who has not fought there stands as a newcomer. */
    standing: (owner: Address, { season = "current", league }: Pick<LadderQuery, "league" | "season">) =>
      get<ApiStanding>(`/seasons/${season}/players/${owner}`, { league }),
    /** How a battle moved its players on their ladder. */
    moves: (battle: number) => find<ApiMoves>(`/battles/${battle}/moves`),
    podiums: (owner: Address) => get<ApiPodiums>(`/players/${owner}/podiums`),
    bot: (id: number) => find<ApiBotWithHistory>(`/bots/${id}`),
    /** Newest first. */
    botsOf: (owner: Address, query?: PageQuery) => get<ApiPage<ApiBot>>("/bots", { ...query, owner }),
    battle: (id: number) => find<ApiBattle>(`/battles/${id}`),
    /** Newest first. */
    battles: (query?: BattleQuery) => get<ApiPage<ApiBattle>>("/battles", query),
    /** Oldest first. */
    queue: (query?: QueueQuery) => get<ApiQueue>("/queue", query),
    prices: () => get<ApiPrices>("/prices"),
    /** Open cups come soonest to close first, and any others newest first. */
    cups: (query?: CupQuery) => get<ApiPage<ApiCup>>("/cups", query),
    cup: (id: number) => find<ApiCupWithBracket>(`/cups/${id}`),
    /** One for each of up to 100 accounts. */
    names: (owners: readonly Address[]) => get<ApiNames>("/names", { owners: owners.join() }),
    /** Players by any part of their nickname or generated name, the best match first. */
    searchNames: (text: string, query?: Pick<PageQuery, "limit">) =>
      get<ApiNames>("/names/search", { ...query, q: text }),
    report: (query?: { readonly days?: number }) => get<ApiReport>("/report", query),
    async health() {
      // An unhealthy indexer answers 503, with the same body.
      const answer = await fetchJson(`${root}/health`);
      if (!(answer.body as Partial<ApiHealth> | null)?.status) throw failureOf(answer);
      return answer.body as ApiHealth;
    },
    /** Follows the event stream, reconnecting as needed, until the returned function is called. */
    watch: (onUpdate: (update: ApiUpdate) => void, onLost?: () => void, kind: Kind = "all") =>
      watchUpdates(`${root}/events?kind=${kind}`, onUpdate, onLost),
  };
}

/** The indexer's API. What it does not know is `undefined`; every other failure is an `ApiError`. */
export type Api = Readonly<ReturnType<typeof apiAt>>;

/** @param site Where the site is, with any path that it is under. Left out, it is at the root of this page's host. */
export function createApi(site = ""): Api {
  return apiAt(`${site.replace(/\/+$/, "")}/api`);
}
