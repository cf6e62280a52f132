import { expect } from "chai";
import { type Address, createClient, custom } from "viem";
import { enterManyCall, readPulse } from "#client";
import { alice, arena, connection, freshArena, keeper, stranger } from "./support/arena.ts";
import { provider } from "./support/chain.ts";
import { send, Stage } from "./support/stage.ts";
import { writeQueue } from "./support/storage.ts";

async function ticketsListed() {
  let [count, cursor] = [0, 0n];
  do {
    const [ids, next] = await arena.queuedTickets(cursor, 1000);
    [count, cursor] = [count + ids.length, next];
  } while (cursor !== 0n);
  return count;
}

/** The pulse with which an idle keeper learns that the queue has not changed. */
async function costOfLook() {
  const calls: any[] = [];
  let bytes = 0;
  async function request(question: any) {
    const answer = await provider.request(question);
    calls.push(question.params[0]);
    bytes += JSON.stringify([question, answer]).length;
    return answer;
  }
  const client = createClient({ transport: custom({ request }) });
  await readPulse({ ...connection, client }, { account: keeper.address as Address, withQueue: true });
  const { gasUsed } = (await (await stranger.sendTransaction({ to: calls[0].to, data: calls[0].data })).wait())!;
  return { requests: calls.length, bytes, gasUsed };
}

describe("An idle look", () => {
  before(freshArena);

  it("costs the same requests, bytes and gas with 50,000 tickets as with 10", async () => {
    const entries = (await new Stage(connection.deployment).buy(alice, 10)).map((id) => ({ league: 0, squad: [id] }));
    await send(alice, enterManyCall(connection.deployment, entries));
    expect(await ticketsListed()).to.equal(10);
    const withTen = await costOfLook();

    await writeQueue(50_000);
    expect(await ticketsListed()).to.equal(50_000);
    expect(await costOfLook())
      .to.deep.equal(withTen)
      .and.include({ requests: 1 });
  });
});
