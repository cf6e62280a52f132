import { expect } from "chai";
import { getCode } from "viem/actions";
import * as lib from "#client";
import { addCups } from "#node";
import { NEWEST_LEAGUES } from "#rules";
import { deployRelease, RELEASES } from "../../support/releases.ts";
import { admin, adminWallet, alice, bob, build, client, freshChain, players, refusal, send } from "./chain.ts";
import { Table } from "./table.ts";

for (const release of RELEASES) {
  describe(`Cups beside an arena of release ${release}`, () => {
    let plain: lib.Deployment;
    let deployment: lib.Deployment;

    before(async () => {
      await freshChain();
      plain = await deployRelease(release, adminWallet, "http://127.0.0.1:1");
      deployment = await addCups(adminWallet, plain, { build });
    });

    it("add only themselves and Names to its record, and share its Referees where those are the newest", async () => {
      const saved = lib.parseDeployment(JSON.parse(lib.stringifyDeployment(deployment)));
      const { cups, names, namesFirstBlock, ...rest } = saved;
      expect(rest).to.deep.equal(plain);
      expect([cups, names]).to.deep.equal([deployment.cups, deployment.names]);
      expect(namesFirstBlock).to.equal(cups!.firstBlock);
      expect(await getCode(client, { address: names!, blockNumber: BigInt(namesFirstBlock! - 1) })).to.equal(undefined);
      expect(lib.cupLeagues(deployment)).to.deep.equal(NEWEST_LEAGUES);
      const shared = Object.values(cups!.referees).filter((referee) => Object.values(plain.referees).includes(referee));
      expect(shared).to.have.length(release === 1 ? 1 : 3);
    });

    for (const league of NEWEST_LEAGUES) {
      it(`play ${league.name} in both formats`, async () => {
        for (const format of lib.CUP_FORMATS) {
          const table = await Table.of({ league: league.key, format, stake: 10n }, players.slice(0, 5), deployment);
          const cup = await table.play();
          expect(cup.verdicts).to.have.length(2);
          expect(lib.cupProblems(cup)).to.deep.equal([]);
          expect(cup.status).to.equal("won");
        }
      });
    }

    it("know its owners and its pause", async () => {
      const table = await Table.of({ format: "own-bots", places: 2 }, [alice], deployment);
      await table.enter(bob, { squad: [1, 0, 0] });
      await send(admin, lib.arenaCall(deployment, "pause", []));
      await table.open();
      expect(await table.states()).to.deep.equal(["legal", "not-owner"]);
      expect(await refusal(Table.of({}, [], deployment))).to.equal("EnforcedPause");
    });
  });
}
