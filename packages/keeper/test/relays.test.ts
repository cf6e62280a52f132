import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect } from "chai";
import { DEVELOPMENT_BEACON, expandRound, signDevelopmentRound } from "#client";
import { Relays } from "#node";
import { fakeClock, recordingLog } from "./doubles.ts";

describe("the relays", () => {
  let asked: string[];
  const server = createServer(({ url }, response) => {
    const [, kind, , , round] = url!.split("/");
    asked.push(kind!);
    if (kind === "silent") return;
    response.statusCode = { broken: 500, late: 425 }[kind!] ?? 200;
    response.end(JSON.stringify({ signature: signDevelopmentRound(Number(round) + (kind === "liar" ? 1 : 0)) }));
  });
  before(() => once(server.listen(0, "127.0.0.1"), "listening"));
  beforeEach(() => (asked = []));
  after(() => server.close().closeAllConnections());

  function relaysOf(kinds: string[], timeoutMs = 60_000) {
    const urls = kinds.map((kind) => `http://127.0.0.1:${(server.address() as AddressInfo).port}/${kind}`);
    const [clock, { log, lines }] = [fakeClock(), recordingLog()];
    return { clock, lines, relays: new Relays({ drand: DEVELOPMENT_BEACON, urls, clock, log, timeoutMs }) };
  }

  it("pass over one that fails, lies or is late, and ask for a round once", async () => {
    const { relays, lines } = relaysOf(["broken", "liar", "late", "honest"]);
    const expected = expandRound(7, signDevelopmentRound(7));
    expect([await relays.round(7), await relays.round(7)]).to.deep.equal([expected, expected]);
    expect(asked).to.deep.equal(["broken", "liar", "late", "honest"]);
    expect(lines[1].msg).to.match(/signature of drand round 7 does not verify/);
  });

  it("never give a round with a bad signature, nor wait for ever", async () => {
    expect(await relaysOf(["liar"]).relays.round(7)).to.equal("down");
    expect(await relaysOf(["silent"], 50).relays.round(7)).to.equal("down");
    expect(await relaysOf(["liar", "late"]).relays.round(7)).to.equal("early");
  });

  it("rest one that fails for twice as long each time", async () => {
    const { relays, clock } = relaysOf(["broken"]);
    const times = [];
    for (; clock.now() < 8000; await clock.sleep(100)) {
      await relays.round(7);
      if (asked.pop()) times.push(clock.now());
    }
    expect(times).to.deep.equal([0, 500, 1500, 3500, 7500]);
  });

  it("ask one that has failed last", async () => {
    const { relays, clock } = relaysOf(["broken", "honest"]);
    await relays.round(7);
    await clock.sleep(60_000);
    await relays.round(8);
    expect(asked).to.deep.equal(["broken", "honest", "honest"]);
  });
});
