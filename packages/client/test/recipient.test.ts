import { expect } from "chai";
import { type Address, getAddress, type Hex, zeroAddress } from "viem";
import { checkRecipient, contractErrorOf, enterCall, RecipientError, send, transferCall, type Wallet } from "#client";
import type { World } from "#local";
import { buy, player, startWorld } from "../../../test/support/world.ts";

const CODE = {
  /** Answers every call with the selector of `onERC721Received`. */
  hook: "0x63150b7a0260e01b5f5260205ff3",
  /** Answers every call with nothing, as wrapped ether does. */
  silent: "0x00",
  reverting: "0x5f5ffd",
  /** Compares the call with `masterCopy()` as a Safe's proxy does, and with no fallback handler answers nothing. */
  safe: `0x7fa619486e${"00".repeat(28)}5f351400`,
  delegated: `0xef0100${"77".repeat(20)}`,
} as const;

describe("The recipient of a bot", () => {
  let world: World;
  let owner: Wallet;
  before(async () => {
    world = await startWorld();
    owner = await player(world, "owner");
    await buy(world, owner, 2);
  });
  after(() => world.close());

  const check = (to: Address, id = 1) => checkRecipient(world.connection, owner.account.address, to, id);
  const outcomeFor = (to: Address, id?: number) => check(to, id).catch((error: unknown) => error);
  let count = 0;
  async function withCode(bytecode: Hex) {
    const address = getAddress(`0x${String(++count).padStart(40, "c")}`);
    await world.node.setCode({ address, bytecode });
    return address;
  }

  it("may be an account, a Safe, or a smart account with the hook or with a key", async () => {
    expect(await check(world.admin.account.address)).to.equal("account");
    expect(await check(await withCode(CODE.delegated))).to.equal("account");
    expect(await check(await withCode(CODE.hook))).to.equal("contract");
    expect(await check(await withCode(CODE.safe))).to.equal("contract");
    expect(await check(`0x${"12".repeat(20)}`)).to.equal("unused");
  });

  it("is refused if the bot would be lost", async () => {
    const { contracts, libraries, cups, names } = world.deployment;
    const own = [...Object.values(contracts), ...Object.values(libraries!), cups!.address, names!];
    const others = [await withCode(CODE.silent), await withCode(CODE.reverting)];
    for (const to of [...own, ...others, zeroAddress, "0x000000000000000000000000000000000000dEaD" as const]) {
      expect(await outcomeFor(to), to).to.be.instanceOf(RecipientError);
    }
    for (const to of own) {
      const unchecked = () => transferCall(world.deployment, owner.account.address, to.toLowerCase() as Address, 1);
      expect(unchecked).to.throw(RecipientError);
    }
  });

  it("is not blamed for a bot that cannot move", async () => {
    await send(owner, enterCall(world.deployment, { league: 0, squad: [2] }));
    expect(contractErrorOf(await outcomeFor(await withCode(CODE.hook), 2))?.errorName).to.equal("BotLocked");
  });
});
