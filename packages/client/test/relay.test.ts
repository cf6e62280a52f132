import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { expect } from "chai";
import { BadSignatureError, fetchRound, QUICKNET, RelayError } from "#client";
import { QUICKNET_ROUNDS } from "../../../test/support/quicknet.ts";
import { failureOf } from "./failure.ts";

const [published, other] = QUICKNET_ROUNDS;

describe("Fetching a round from a relay", () => {
  let answer: (response: ServerResponse) => unknown;
  let asked: string | undefined;
  let host: string;
  const relay = createServer((request, response) => {
    asked = request.url;
    answer(response);
  });

  before(async () => {
    await once(relay.listen(0, "127.0.0.1"), "listening");
    host = `127.0.0.1:${(relay.address() as AddressInfo).port}`;
  });

  after(() => relay.close().closeAllConnections());

  function fetchAnswered(status: number, body: unknown, path = "", round = published.round) {
    answer = (response) => response.writeHead(status).end(typeof body === "string" ? body : JSON.stringify(body));
    return fetchRound(QUICKNET, `http://${host}${path}`, round);
  }

  it("asks drand's path, and verifies each real round", async () => {
    for (const real of QUICKNET_ROUNDS) {
      const fetched = await fetchAnswered(200, real, "", real.round);
      expect(fetched).to.include({ round: real.round, randomness: `0x${real.randomness}` });
      expect(asked).to.equal(`/${QUICKNET.chainHash}/public/${real.round}`);
    }
  });

  it("keeps the relay's own path and query", async () => {
    await fetchAnswered(200, published, "/drand/?key=1");
    expect(asked).to.equal(`/drand/${QUICKNET.chainHash}/public/1000?key=1`);
  });

  it("works the randomness out, and ignores the relay's", async () => {
    const fetched = await fetchAnswered(200, { ...published, randomness: other.randomness });
    expect(fetched?.randomness).to.equal(`0x${published.randomness}`);
  });

  it("refuses another round, however it is labelled", async () => {
    for (const body of [other, { ...other, round: published.round }]) {
      expect(await failureOf(fetchAnswered(200, body))).to.be.instanceOf(BadSignatureError);
    }
  });

  it("gives nothing for a round that is not out yet", async () => {
    for (const status of [404, 425]) expect(await fetchAnswered(status, "too early")).to.equal(undefined);
  });

  it("names the relay's host and its fault, and never its path or query", async () => {
    for (const [status, body, fault] of [
      [429, "slow down", "answered HTTP 429"],
      [500, published, "answered HTTP 500"],
      [200, "<html>", "sent no signature"],
      [200, null, "sent no signature"],
      [200, { signature: 1 }, "sent no signature"],
    ] as const) {
      const error = await failureOf(fetchAnswered(status, body, "/secret?key=secret"));
      expect(error).to.be.instanceOf(RelayError);
      expect(error.message).to.equal(`The drand relay ${host} ${fault} for round 1000.`);
    }
  });

  it("gives up on a relay that hangs up, or that stalls in mid-answer", async () => {
    const deadline = new AbortController();
    for (answer of [
      (response: ServerResponse) => response.destroy(),
      (response: ServerResponse) => response.write("{", () => deadline.abort()),
    ]) {
      const error = await failureOf(fetchRound(QUICKNET, `http://${host}`, 1000, deadline.signal));
      expect(error.message).to.equal(`The drand relay ${host} gave no answer for round 1000.`);
    }
  });
});
