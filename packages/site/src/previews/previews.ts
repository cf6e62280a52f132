import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type Context, Hono } from "hono";
import { html } from "hono/html";
import { LRUCache } from "lru-cache";
import type { Logger } from "pino";
import { CARD, type Card } from "#art";
import { summaryOf } from "#node";
import type { RootOf } from "../address.ts";
import { type ClientOf, type QueueBounds, type Rate, RateLimit, SharedQueue } from "../clients.ts";
import { paint, type Png } from "./painter.ts";
import { battleSubject } from "./subjects/battle.ts";
import { botSubject, cupSubject, playerSubject } from "./subjects/portraits.ts";
import { rankingSubject } from "./subjects/ranking.ts";
import { HOME, HOME_PREVIEW, type Preview, type Sources, type Subject } from "./subjects/subject.ts";

export const PICTURE_NAME = "preview.png";

/** A lookup has one query of the store at a time, so these leave most of its connections to the API. */
const LOOKUPS: QueueBounds = { atOnce: 3, most: 64, share: 16 };
const LOOKUP_RATE: Rate = { perSecond: 20, burst: 200 };
const DRAWINGS: QueueBounds = { atOnce: 1, most: 24, share: 8 };
const PREVIEWS_KEPT = { max: 1000, ttl: 10_000 };
/** What is not there may be there with the next block. */
const MISS_KEPT_MS = 500;
const PICTURE_BYTES_KEPT = 16 * 1024 * 1024;
/** A person is waiting for the page, so it goes out with a bare title before long. */
const LONGEST_WAIT_MS = { page: 750, picture: 5000 };

/** `busy` is no answer: there was no room to ask, or no reply in time. */
type Found = Preview | "none" | "busy";

function subjectOf({ req }: Context): Subject | undefined {
  const path = req.path.replace(`/${PICTURE_NAME}`, "").replace(/\/$/, "");
  const [, folder, name = ""] = /^\/(\w+)\/(\w+)$/.exec(path) ?? [];
  const id = /^[1-9]\d{0,8}$/.test(name) ? Number(name) : undefined;
  if (folder === "battles" && id) return battleSubject(id);
  if (folder === "bots" && id) return botSubject(id);
  if (folder === "cups" && id) return cupSubject(id);
  if (folder === "players") return playerSubject(name);
  if (path === "/hall-of-fame") return rankingSubject(req.query());
  return path === "" ? HOME : undefined;
}

/** It changes with all that the picture shows. */
function versionOf({ card }: Preview): string {
  return createHash("sha256").update(JSON.stringify(card)).digest("base64url").slice(0, 22);
}

interface PreviewSettings extends Sources {
  readonly clientOf: ClientOf;
  readonly rootOf: RootOf;
  readonly log: Logger;
}

/** What a chat shows for a link: the tags in the page's head, and the picture that they name. */
export class Previews {
  readonly #settings: PreviewSettings;
  readonly #lookups = new SharedQueue(LOOKUPS);
  readonly #lookupRate = new RateLimit(LOOKUP_RATE);
  readonly #found = new LRUCache<string, Promise<Found>>(PREVIEWS_KEPT);
  readonly #drawings = new SharedQueue(DRAWINGS);
  readonly #pictures = new LRUCache<string, Png, { client: string; card: Card }>({
    maxSize: PICTURE_BYTES_KEPT,
    sizeCalculation: (png) => png.length,
    fetchMethod: (_version, _stale, { context }) => this.#drawings.run(context.client, () => paint(context.card)),
  });

  /** A link's picture is under the link's own path. */
  readonly app: Hono = new Hono().on(
    "GET",
    ["", "/:folder", "/:folder/:name"].map((path) => `${path}/${PICTURE_NAME}`),
    (context) => this.#servePicture(context),
  );

  constructor(settings: PreviewSettings) {
    this.#settings = settings;
  }

  /** The title and the tags for the page that is asked for. It never fails. */
  async headOf(context: Context): Promise<string> {
    const asked = subjectOf(context) ?? HOME;
    const answer = await this.#find(context, asked, LONGEST_WAIT_MS.page);
    const [subject, found] = answer === "none" ? [HOME, HOME_PREVIEW] : [asked, answer];
    const { title, description } = typeof found === "object" ? found : { ...HOME_PREVIEW, title: subject.title };
    const { path, query } = subject;
    const picture = new URL(`${path && `${path}/`}${PICTURE_NAME}`, this.#settings.rootOf(context));
    picture.search = query ?? "";
    // Chats keep a picture for as long as its address stays the same.
    if (typeof found === "object") picture.searchParams.set("v", versionOf(found));
    const tags = await html`<title>${subject === HOME ? title : `${title} · Botarena`}</title>
      <meta name="description" content="${description}" />
      <meta property="og:type" content="website" />
      <meta property="og:site_name" content="Botarena" />
      <meta property="og:title" content="${title}" />
      <meta property="og:description" content="${description}" />
      <meta property="og:image" content="${picture.href}" />
      <meta property="og:image:type" content="image/png" />
      <meta property="og:image:width" content="${CARD.width}" />
      <meta property="og:image:height" content="${CARD.height}" />
      <meta property="og:image:alt" content="${title}" />
      <meta name="twitter:card" content="summary_large_image" />`;
    return tags.toString();
  }

  async #servePicture(context: Context): Promise<Response> {
    const subject = subjectOf(context);
    const found = subject ? await this.#find(context, subject, LONGEST_WAIT_MS.picture) : "none";
    const png = typeof found === "object" ? await this.#draw(context, found) : undefined;
    if (png) return context.body(png, 200, { "Content-Type": "image/png", "Cache-Control": "public, max-age=300" });
    context.header("Cache-Control", "no-store");
    if (found === "none") return context.text("There is nothing here to picture.", 404);
    return context.text("This picture cannot be made now. Try again shortly.", 503, { "Retry-After": "2" });
  }

  async #find(context: Context, subject: Subject, waitMs: number): Promise<Found> {
    if (subject === HOME) return HOME_PREVIEW;
    const key = `${subject.path}?${subject.query ?? ""}`;
    const finding = this.#found.get(key) ?? this.#look(this.#settings.clientOf(context), key, subject);
    return Promise.race([finding, sleep(waitMs, "busy" as const, { ref: false })]);
  }

  #look(client: string, key: string, { look, path }: Subject): Promise<Found> | "busy" {
    const task = async (): Promise<Found> => {
      const found = await look(this.#settings).catch((error: unknown) => {
        this.#settings.log.debug({ path }, `No preview: ${summaryOf(error)}`);
        return "busy" as const;
      });
      if (typeof found !== "object") this.#found.set(key, Promise.resolve(found ?? "none"), { ttl: MISS_KEPT_MS });
      return found ?? "none";
    };
    const finding = this.#lookupRate.take(client, 1) ? this.#lookups.run(client, task) : undefined;
    if (finding) this.#found.set(key, finding);
    return finding ?? "busy";
  }

  #draw(context: Context, preview: Preview): Promise<Png | undefined> {
    const client = this.#settings.clientOf(context);
    return this.#pictures.fetch(versionOf(preview), { context: { client, card: preview.card } });
  }
}
