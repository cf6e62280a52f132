import { expect } from "chai";
import { type Problem, requireSolved } from "#keeper";
import { explainFailure } from "#node";

function endingOf(...codes: Problem["code"][]) {
  try {
    requireSolved(codes.map((code) => ({ code, message: code })));
    return "0";
  } catch (error) {
    return Object.values(explainFailure(error)).join(" ");
  }
}

describe("the ending of a single run", () => {
  it("is its worst problem", () => {
    expect(endingOf("low-balance")).to.equal("0");
    expect(endingOf("low-balance", "beacon")).to.equal("beacon 75");
    expect(endingOf("beacon", "not-keeper")).to.equal("not-keeper 78");
  });

  it("does not blame the key for what a node that is behind says of it", () => {
    expect(endingOf("clock-lag", "not-keeper", "small-bond", "no-funds")).to.equal("clock-lag 75");
    expect(endingOf("clock-lag", "unknown-league")).to.equal("unknown-league 78");
  });
});
