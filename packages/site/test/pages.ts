import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const INDEX = `<!doctype html><title>Botarena</title>
<meta name="description" content="Unchanged" /><script type="module" src="./assets/app.js"></script>`;

/** A small built page, beside this file. */
export function pageBeside(file: string) {
  const folder = join(dirname(file), "page");
  mkdirSync(join(folder, "assets"), { recursive: true });
  writeFileSync(join(folder, "index.html"), INDEX);
  writeFileSync(join(folder, "assets/app.js"), "play();");
  return folder;
}

/** A page as a chat reads it. The tags' values are still escaped. */
export async function unfurl(url: string, headers = {}) {
  const answer = await fetch(url, { headers });
  const html = await answer.text();
  const tag = (name: string) => new RegExp(`property="og:${name}" content="([^"]*)"`).exec(html)?.[1] ?? "";
  const image = tag("image").replaceAll("&amp;", "&");
  return { status: answer.status, html, title: tag("title"), description: tag("description"), image };
}

/** The picture at this address, which must be a PNG of 1200 by 630. */
export async function pictureAt(url: string) {
  const answer = await fetch(url);
  const png = Buffer.from(await answer.arrayBuffer());
  const found = [
    answer.headers.get("content-type"),
    png.toString("ascii", 1, 4),
    png.readUInt32BE(16),
    png.readUInt32BE(20),
  ];
  if (found.join() !== "image/png,PNG,1200,630") throw new Error(`${url} gave ${answer.status}: ${found.join()}`);
  return png;
}
