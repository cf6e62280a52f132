import { get } from "node:http";
import { text } from "node:stream/consumers";
import { expect } from "chai";
import { cardSvg } from "#art";
import * as client from "#client";
import type { World } from "#local";
import { developmentKey, LOCAL_ROLES } from "#node";
import { fullNameOf, playerNameOf, starterTraits } from "#rules";
import { enterCup, hostCup, playCupToEnd } from "../../../test/support/cups.ts";
import { until } from "../../../test/support/until.ts";
import { enterPlayers, player, settleAll, startAll, startWorld } from "../../../test/support/world.ts";
import { useDatabases } from "../../indexer/test/databases.ts";
import { through } from "../../indexer/test/following.ts";
import { FONT, writable } from "../src/previews/painter.ts";
import { SharedQueue } from "../src/clients.ts";
import { pageBeside, pictureAt, unfurl } from "./pages.ts";
import { serveWorld, startDoor } from "./serving.ts";

const starter = (id: number) => fullNameOf({ id, ...starterTraits(id) });

describe("link previews", () => {
  const { create, closing } = useDatabases("SQLite");
  let world: World;
  let pageFolder: string;
  let url: string;
  let owner: `0x${string}`;
  let beforeResult: Awaited<ReturnType<typeof unfurl>>;

  before(async () => {
    world = closing(await startWorld());
    pageFolder = pageBeside(await create());
    await enterPlayers(world, ["a", "b", "c", "d"]);
    owner = (await player(world, "a")).account.address;
    await startAll(world);
    const early = await serveWorld(world, { pageFolder });
    await until(async () => (beforeResult = await unfurl(`${early.url}/battles/1`)).description.includes("meets"));
    await early.close();
    await settleAll(world);
    const site = closing(await serveWorld(world, { pageFolder, proxies: 1 }));
    await until(async () => (await site.api.battle(1).catch(() => undefined))?.result);
    ({ url } = site);
  });

  /** A lookup that a busy machine holds up gives a bare title, and is there at the next try. */
  async function previewAt(address: string) {
    await until(async () => (await unfurl(address)).image.includes("v="));
    return unfurl(address);
  }

  it("gives each battle, bot, player and ranking its own title, description and picture", async () => {
    const titles = {
      "/": /^Botarena$/,
      "/battles/1": /^Battle 1 in Classic$/,
      "/bots/1": new RegExp(`^${starter(1)}$`),
      [`/players/${owner.toLowerCase()}`]: new RegExp(`^${playerNameOf(owner)}$`),
      "/hall-of-fame?of=seasons&league=1": /^Gauntlet ladder: \w+ \d{4}$/,
      "/hall-of-fame": /^Hall of Fame: Best bots$/,
    };
    const [descriptions, pictures] = [new Set(), new Set()];
    for (const [path, title] of Object.entries(titles)) {
      const preview = await previewAt(url + path);
      expect(preview.title).to.match(title);
      expect(preview.html.match(/<title>|name="description"/g)).to.have.length(2);
      descriptions.add(preview.description);
      pictures.add((await pictureAt(preview.image)).toString("base64"));
    }
    expect([descriptions.size, pictures.size]).to.deep.equal([6, 6]);
  });

  it("says of a battle that has ended exactly what it said before the result", async () => {
    const { title, description, image } = await previewAt(`${url}/battles/1`);
    expect(beforeResult).to.include({ title, description });
    // The query is a hash of all that the picture shows.
    expect(new URL(image).search).to.equal(new URL(beforeResult.image).search);
    for (const id of [1, 2, 3, 4]) expect(description).to.include(starter(id));
  });

  it("leaves an echo battle's rivals open until they are drawn", async () => {
    const wallet = await player(world, "e");
    await client.send(wallet, client.buyCall(world.deployment, 1));
    const [bot] = await client.readBotsOf(world.connection, wallet.account.address);
    await client.send(wallet, client.enterCall(world.deployment, { league: 0, squad: [bot!.id], mode: "now" }));
    const keeper = await world.fundedWallet(developmentKey(LOCAL_ROLES.keeper));
    await client.send(keeper, client.startCall(world.deployment, [[bot!.id]]));
    const { description, image } = await previewAt(`${url}/battles/2`);
    expect(description).to.include(`${fullNameOf(bot!)} meets three rivals who are not drawn yet`);
    await pictureAt(image);
  });

  it("keeps a cup's title as text, and says the same of a cup that is won as before its fights", async () => {
    const cup = await hostCup(world, { title: `"></title><b>$& 'Final'`, places: 2 });
    const open = await previewAt(`${url}/cups/${cup.id}`);
    expect(open.title).to.equal("&quot;&gt;&lt;/title&gt;&lt;b&gt;$&amp; &#39;Final&#39;");
    expect(open.html).not.to.include("<b>");
    expect(open.description).to.match(/hosts a Classic challenge, with any build. 0 of 2 entered. Entries close on/);
    await pictureAt(open.image);

    const seenAnew = async () => {
      const site = closing(await serveWorld(world, { pageFolder, publicUrl: new URL("https://arena.example") }));
      return (await previewAt(`${site.url}/cups/${cup.id}`)).html;
    };
    for (const name of ["a", "b"]) await enterCup(world, cup, name);
    const sealed = await seenAnew();
    expect((await playCupToEnd(world, cup.id)).status).to.equal("won");
    expect(await seenAnew()).to.equal(sealed);
  });

  it("shows nicknames and titles, but for those that the operator hides, here and in a page's own reads", async () => {
    const wallet = await player(world, "b");
    const { address } = wallet.account;
    await client.send(wallet, client.setNicknameCall(world.deployment, "RudeName"));
    const { id } = await hostCup(world, { title: "Rude title" }, "b");
    const [open, hiding] = [
      closing(await serveWorld(world, { pageFolder })),
      closing(await serveWorld(world, { pageFolder, hidden: client.hiddenOf(["rudename"], [id]) })),
    ];
    for (const path of [`/players/${address}`, "/bots/2", `/cups/${id}`]) {
      const [shown, hidden] = [await previewAt(open.url + path), await previewAt(hiding.url + path)];
      expect(shown.description).to.include("RudeName");
      expect(hidden.html).to.include(playerNameOf(address)).and.not.include("Rude");
    }
    const versionAt = async (site: string) => new URL((await previewAt(`${site}/cups/${id}`)).image).search;
    expect(await versionAt(hiding.url)).not.to.equal(await versionAt(open.url));

    const readAs = async (site: string) => {
      const { hidden } = await (await fetch(`${site}/config.json`)).json();
      const connection = { ...world.connection, hidden };
      const names = await client.readNicknames(connection, [address]);
      const holders = await client.readNicknameHolders(connection, ["RUDENAME"]);
      const { title } = await client.readCup(connection, id);
      expect(await client.waitForCup(connection, id, { stages: ["entering"] })).to.include({ title });
      return [title, ...names.values(), ...holders.values()];
    };
    expect(await readAs(open.url)).to.deep.equal(["Rude title", "RudeName", address]);
    expect(await readAs(hiding.url)).to.deep.equal([""]);
  });

  it("gives the site's own preview for what does not exist, and no picture", async () => {
    for (const path of [
      "/battles/99",
      "/cups/99",
      "/bots/99",
      "/bots/0",
      "/players/0x12",
      "/hall-of-fame?league=%22%3E",
    ]) {
      await until(async () => (await unfurl(url + path)).title === "Botarena");
      const [page, query = ""] = path.split("?");
      expect((await fetch(`${url}${page}/preview.png?${query}`)).status, path).to.equal(404);
    }
  });

  it("reads the chain while the store is down, and opens the page while the node hangs too", async () => {
    const { database } = closing(await startDoor());
    const noStore = closing(await serveWorld(world, { pageFolder, database }));
    for (const path of ["/battles/1", "/bots/1"]) {
      const { title, description } = await previewAt(url + path);
      expect(await previewAt(noStore.url + path)).to.include({ title, description });
    }
    const connection = through(world, () => new Promise(() => undefined));
    const neither = closing(await serveWorld(world, { pageFolder, database, connection }));
    const bare = await unfurl(`${neither.url}/battles/1`);
    expect(bare).to.include({ status: 200, title: "Battle 1", image: `${neither.url}/battles/1/preview.png` });
    expect(bare.html).to.include("<script");
  });

  it("names the picture by the public URL, or else by the request, in an answer that no shared cache keeps", async () => {
    const forwarded = { "X-Forwarded-Host": "arena.example", "X-Forwarded-Proto": "https" };
    expect((await unfurl(url, forwarded)).image).to.match(/^https:\/\/arena\.example\/preview\.png/);
    expect((await unfurl(url, { "X-Forwarded-Host": '"><b>' })).image).to.include(`${url}/preview.png`);
    const direct = closing(await serveWorld(world, { pageFolder }));
    expect((await unfurl(direct.url, forwarded)).image).to.include(`${direct.url}/preview.png`);

    const asOtherHost = async (site: string) => {
      const answer = await new Promise<any>((resolve) => get(site, { headers: { Host: "other.example" } }, resolve));
      return { html: await text(answer), caching: answer.headers["cache-control"] };
    };
    expect((await asOtherHost(direct.url)).caching).to.equal("private, no-cache");
    expect((await unfurl(direct.url)).html).not.to.include("other.example");
    const named = closing(await serveWorld(world, { pageFolder, publicUrl: new URL("https://arena.example/play") }));
    expect((await asOtherHost(named.url)).html)
      .to.include("https://arena.example/play/preview.png")
      .and.not.include("other.");
  });

  it("refuses one client's pictures past its share, and still serves the API and other clients", async () => {
    const site = closing(await serveWorld(world, { pageFolder, proxies: 1 }));
    const as = (from: string, path: string) => fetch(site.url + path, { headers: { "X-Forwarded-For": from } });
    const paths = Array.from({ length: 12 }, (_, n) => `/players/0x${String(n + 1).padStart(40, "0")}`);
    // This also opens a connection for each, so that the whole flood has arrived before its first picture is drawn.
    await Promise.all(paths.map((path) => previewAt(site.url + path)));
    const flood = paths.map((path) => as("192.0.2.1", `${path}/preview.png`));
    const first = await Promise.race(flood);
    expect([first.status, first.headers.get("retry-after")]).to.deep.equal([503, "2"]);
    const others = [as("192.0.2.2", "/api/seasons"), as("192.0.2.2", "/preview.png")];
    expect((await Promise.all(others)).map(({ status }) => status)).to.deep.equal([200, 200]);
    expect((await Promise.all(flood)).filter(({ ok }) => ok).length).to.be.within(8, 11);
  });

  it("bounds a queue for all clients too, and makes room as tasks end", async () => {
    const queue = new SharedQueue({ atOnce: 1, most: 3, share: 2 });
    const runs = [..."aaabb"].map((from) => queue.run(from, () => Promise.reject(new Error("failed"))));
    expect(runs.map(Boolean)).to.deep.equal([true, true, false, true, false]);
    await Promise.allSettled(runs.filter((run) => run !== undefined));
    expect(await queue.run("a", () => Promise.resolve(1))).to.equal(1);
  });

  it("keeps the longest titles large enough to read, and whole", () => {
    for (const heading of [
      "The very long and winding grand championship of all the scrapyard",
      `${"W".repeat(62)} a`,
    ]) {
      const lines: string[] = [];
      const font = { ...FONT, outlineOf: (line: string) => (lines.push(line), "") };
      const svg = cardSvg({ kind: "portrait", subject: "cup", heading, note: "", facts: [], company: [] }, font);
      expect(lines.join("").replaceAll(" ", "")).to.include(heading.replaceAll(" ", ""));
      const sizes = [...svg.matchAll(/scale\((0\.\d+)\)/g)].map(([, scale]) => 1000 * Number(scale));
      expect(Math.min(...sizes), heading).to.be.within(30, 104);
    }
  });

  it("draws words as outlines, and only those that its font can write", () => {
    const heading = '</g><image href="secret"/>';
    const svg = cardSvg(
      { kind: "portrait", subject: "cup", heading, note: heading, facts: [heading], company: [] },
      FONT,
    );
    expect(svg).not.to.match(/image|secret|NaN/);
    expect(["Café 🏆 night", "Győr\u202e", "東京 cup"].map(writable)).to.deep.equal(["Café night", "Gyor", ""]);
  });
});
