import { expect } from "chai";
import { hiddenOf, unlessHidden } from "#client";

const TROLL = "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266";
const OTHER = "0x70997970C51812dc3A010C7d01b50e0d17dc79C8";

describe("what an operator hides", () => {
  const hidden = hiddenOf(["RudeWord", TROLL.toLowerCase()], [7]);

  it("is a nickname in any letter case, whoever holds it", () => {
    expect(unlessHidden(hidden, { text: "rudeWORD", author: OTHER })).to.equal("");
    expect(unlessHidden(hidden, { text: "Ada", author: OTHER })).to.equal("Ada");
    expect(unlessHidden(undefined, { text: "RudeWord", author: TROLL })).to.equal("RudeWord");
  });

  it("is a cup's title by the cup's number", () => {
    const titles = [7, 8].map((cup) => unlessHidden(hidden, { text: "Friday", author: OTHER, cup }));
    expect(titles).to.deep.equal(["", "Friday"]);
  });

  it("is every nickname and title of an address", () => {
    expect(unlessHidden(hidden, { text: "Ada", author: TROLL })).to.equal("");
    expect(unlessHidden(hidden, { text: "Friday", author: TROLL, cup: 8 })).to.equal("");
  });

  it("can be published without the words", () => {
    expect(JSON.stringify(hidden)).not.to.match(/rude|f39fd6e5/i);
  });
});
