import { expect } from "chai";
import { type ApiBattle, type ApiMove, type ApiStanding, type ApiTier, seasonName } from "#client";
import { describeMove, describeStanding, ordinal, type Phase, phaseOf } from "../src/results/ladder.ts";

const TIERS: ApiTier[] = [
  { name: "Titanium", from: 1600 },
  { name: "Chrome", from: 1550 },
  { name: "Tin", from: null },
];
const THIRD = {
  owner: "0x01",
  rank: 3,
  tier: "Tin",
  rating: 1549,
  battles: 12,
  battlesWon: 2,
  battlesNeeded: 0,
} as const;
const UNLISTED = { rank: null, tier: null, battles: 6, battlesNeeded: 4 };

const move = (before: Partial<ApiMove["before"]>, after: Partial<ApiMove["after"]>) =>
  describeMove({ owner: "0x01", before: { ...THIRD, ...before }, after: { ...THIRD, ...after } });
const standing = (changes: Partial<ApiStanding>, phase: Phase = "running") =>
  describeStanding({ ...THIRD, ...changes }, TIERS, phase).join(": ");

describe("A ladder in words", () => {
  it("names seasons in UTC, and places as ordinals", () => {
    expect(seasonName({ id: "2027-01", startsAt: Date.UTC(2027, 0) / 1000, endsAt: 0 })).to.equal("January 2027");
    expect([1, 2, 3, 4, 11, 22, 1013].map(ordinal).join(" ")).to.equal("1st 2nd 3rd 4th 11th 22nd 1,013th");
  });

  it("tells a place and the next goal, or what a place takes", () => {
    expect(standing({})).to.equal("You are 3rd: Tin, rated 1549. Chrome is 1 point away.");
    expect(standing({ tier: "Titanium", rating: 1600 })).to.equal("You are 3rd: Titanium, rated 1600.");
    expect(standing({}, "over")).to.equal("You finished 3rd: Tin, rated 1549.");
    expect(standing(UNLISTED)).to.equal("4 battles to go: A place takes 10 final results, and you have 6.");
    expect(standing(UNLISTED, "over")).to.equal("You had no place: A place takes 10 final results, and you had 6.");
  });

  it("promises no final place while the ladder closes", () => {
    expect(standing({}, "closing")).to.equal("You are 3rd so far: Tin, rated 1549.");
    expect(standing(UNLISTED, "closing")).to.equal("No place so far: A place takes 10 final results, and you have 6.");
  });

  it("is over only once no battle of its month can still count", () => {
    const phaseAt = (time: number, ...latest: object[]) =>
      phaseOf({ id: "", startsAt: 100, endsAt: 1000 }, time, 60, latest as ApiBattle[]);
    expect([999, 1000, 1059, 1060].map((time) => phaseAt(time)).join()).to.equal("running,closing,closing,over");
    const open = { startedAt: 999, status: "open", result: null };
    const resolved = { ...open, status: "resolved", result: { finalAt: 5000 } };
    expect([phaseAt(5000, open), phaseAt(4999, resolved)]).to.deep.equal(["closing", "closing"]);
    const harmless = [
      resolved,
      { ...open, status: "voided" },
      { ...open, startedAt: 99 },
      { ...open, startedAt: 1000 },
    ];
    expect(phaseAt(5000, ...harmless)).to.equal("over");
  });

  it("tells each way in which a battle can move a player", () => {
    const chrome = { rating: 1560, tier: "Chrome", rank: 2 } as const;
    expect(move({}, chrome)).to.equal("Your rating rose from 1549 to 1560. Up from 3rd to 2nd. Promoted to Chrome.");
    expect(move(chrome, {})).to.equal("Your rating fell from 1560 to 1549. Down from 2nd to 3rd. Relegated to Tin.");
    expect(move({}, {})).to.equal("Your rating stayed at 1549. Still 3rd.");
    expect(move({ rank: null }, { rank: null })).to.equal("Your rating stayed at 1549.");
    expect(move(UNLISTED, UNLISTED)).to.include("That left you 4 battles short of a place.");
    expect(move(UNLISTED, {})).to.include("That put you on the ladder, 3rd and in Tin.");
    expect(move(UNLISTED, { rank: null })).to.include("That put you on the ladder, in Tin.");
  });
});
