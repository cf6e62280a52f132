import { expect } from "chai";
import { isNewEnough } from "../../../bin/node-version.js";

describe("the launcher", () => {
  it("takes any Node that runs TypeScript source, and no other", () => {
    expect(["22.18.0", "23.6.0", "24.0.0", "26.1.0"].filter(isNewEnough)).to.have.length(4);
    expect(["18.20.0", "20.20.2", "22.17.1", "23.5.0"].filter(isNewEnough)).to.deep.equal([]);
  });
});
