import { expect } from "chai";
import { getLogs } from "viem/actions";
import { type ApiReport, type Connection, eventsIn, readCredit, readOverview } from "#client";

/** Holds a report of an arena's whole life against the arena's own accounts. */
export async function expectEqualToAccounts({ total, days }: ApiReport, connection: Connection) {
  const { client, deployment } = connection;
  const events: any[] = eventsIn(
    await getLogs(client, { address: deployment.contracts.arena, fromBlock: 0n }),
    deployment,
  );
  const withdrawn = (name: string, account?: string) =>
    events
      .filter(({ eventName, args }) => eventName === name && args.account === account)
      .reduce((sum, { args }) => sum + args.amount, 0n);

  const { earnings, battleCount } = await readOverview(connection);
  expect(BigInt(total.income.total)).to.equal(earnings + withdrawn("EarningsWithdrawn"));
  expect(days.reduce((sum, { income }) => sum + BigInt(income.total), 0n)).to.equal(BigInt(total.income.total));
  expect(total.battles.live + total.battles.echo).to.equal(battleCount);
  const keepers = total.keepers.filter(({ address }) => address !== null);
  expect(keepers.length).to.be.at.least(2);
  for (const { address, battlePay } of keepers) {
    expect(BigInt(battlePay), address!).to.equal(
      (await readCredit(connection, address!)) + withdrawn("CreditWithdrawn", address!),
    );
  }
}
