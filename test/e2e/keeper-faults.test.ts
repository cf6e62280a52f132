import { expect } from "chai";
import { breachesOf, FAULT_NAMES, runFaults } from "../../scripts/faults/run.ts";

describe("the keeper under every kind of fault", function () {
  this.timeout(600_000);

  for (const run of [
    { node: "hardhat", battles: 33, seed: 1 },
    { node: "anvil", battles: 33, seed: 2 },
  ] as const) {
    it(`settles every battle once and rightly on ${run.node}`, async () => {
      const report = await runFaults(run);
      expect(breachesOf(run, report), report.output).to.deep.equal([]);
      expect(report.faults).to.have.all.keys(FAULT_NAMES);
      expect(report).to.include({ settledOnceAndRightly: 33, slashed: false, stuckNonces: 0 });
    });
  }
});
