import { rpcErrors } from "@metamask/rpc-errors";
import { expect } from "chai";
import type { Page } from "playwright-core";
import { type Hash, zeroAddress, zeroHash } from "viem";
import { getBalance, getCode, getTransaction, sendTransaction, signAuthorization } from "viem/actions";
import { enterCall, LOCAL_CHAIN_ID, readBotsOf, send } from "#client";
import { shortAddress } from "../../frontend/src/ui/format.ts";
import type { Demo } from "#local";
import { enterPlayers, passTime, settleAll, startAll } from "../support/world.ts";
import { regular } from "./support/regular.ts";
import { enterPushovers } from "./support/rivals.ts";
import { EXPLORER, startStage } from "./support/stage.ts";
import { follow, panel, press, see, starterName, toast, transact } from "./support/steps.ts";
import { describeInBrowser, visit } from "./support/suite.ts";

const OTHER_CHAIN = 1;
/** Takes plain ether, and reverts on any call, the ERC-721 hook included. */
const HOOKLESS_CODE = "0x36156008575f5ffd5b00";

describeInBrowser("Wallets", () => {
  let stage: Demo;
  before(async () => {
    stage = await startStage();
  });
  after(() => stage.close());
  afterEach(() => stage.world.node.setAutomine(true));

  const purchase = (page: Page) => toast(page, "Buy 3 starters");
  const botCountOf = async (address: `0x${string}`) => (await readBotsOf(stage.world.connection, address)).length;

  it("lists each wallet once, opens the one that was picked, and says when it is cancelled or still asking", async () => {
    const first = await regular(stage, 0, { connected: false });
    const second = await regular(stage, 0, { connected: false, name: "Otter" });
    // The last to load owns `window.ethereum`.
    const page = await visit(stage, "/garage", { wallets: [first.metamask, second.metamask] });
    await see(page, "Otter");
    expect(await page.locator("main").getByRole("button").allTextContents()).to.deep.equal([
      "Play without a wallet",
      "MetaMask",
      "Otter",
    ]);

    await press(page, "MetaMask");
    (await first.metamask.prompt("wallet_requestPermissions")).reject();
    await see(page, "Cancelled in your wallet");

    await press(page, "MetaMask");
    await first.metamask.prompt("wallet_requestPermissions");
    await page.reload();
    await press(page, "MetaMask");
    await see(page, "Your wallet is already asking you something. Open it");
    await first.metamask.approve("wallet_requestPermissions");
    await see(page, shortAddress(first.address));
    expect(second.metamask.prompts).to.deep.equal([]);
  });

  it("works with a wallet that does not announce itself, and that wraps its unknown-chain error", async () => {
    const { metamask, wallets, address } = await regular(stage, 0, {
      connected: false,
      announces: false,
      wrapsUnknownChain: true,
    });
    const page = await visit(stage, "/garage", { wallets });
    await press(page, "Browser wallet");
    await metamask.approve("wallet_requestPermissions");
    await press(page, /^Buy 3/);
    const addition = await metamask.prompt("wallet_addEthereumChain");
    expect(addition.params[0]).to.deep.include({ chainName: "Stage", blockExplorerUrls: [EXPLORER] });
    await addition.approve();
    await metamask.approve("wallet_switchEthereumChain");
    await metamask.confirmTransaction();
    await see(purchase(page), "Confirmed");
    expect(await botCountOf(address)).to.equal(3);
  });

  it("checks the chain and the account before each write, and shows who acts", async () => {
    const { metamask, wallets, address } = await regular(stage);
    const other = await regular(stage, 1);
    const page = await visit(stage, "/garage", { wallets });
    await see(page, shortAddress(address));

    await metamask.switchChain(OTHER_CHAIN, { silently: true });
    await press(page, /^Buy 3/);
    (await metamask.prompt("wallet_switchEthereumChain")).reject();
    await see(purchase(page), "Cancelled");
    await metamask.switchChain(OTHER_CHAIN);
    await see(page, "Your wallet is on another network");
    await metamask.switchChain(LOCAL_CHAIN_ID);

    await metamask.switchAccount(other.signer, { silently: true });
    await press(page, /^Buy 3/);
    await see(purchase(page), `moved from ${shortAddress(address)} to`);
    expect(metamask.prompts).to.deep.equal([]);
    await see(page.getByRole("banner"), shortAddress(other.address));
    await see(panel(page, "Your bots"), `#${other.bots[0]}`);
  });

  it("says how to reset a wallet whose nonce is from before the chain restarted", async () => {
    const { metamask, wallets } = await regular(stage);
    const page = await visit(stage, "/garage", { wallets });
    await press(page, /^Buy 3/);
    await metamask.confirmTransaction({ nonce: 7 });
    await see(purchase(page), /Developer tools.*Delete activity and nonce data/);
  });

  it("follows a prompt across a reload, whether it is then approved or rejected", async () => {
    const { metamask, wallets, address } = await regular(stage);
    const page = await visit(stage, "/garage", { wallets });
    const askAndReload = async () => {
      await press(page, /^Buy 3/);
      const prompt = await metamask.prompt("eth_sendTransaction");
      await page.reload();
      await see(purchase(page), "Your wallet was asked before a reload");
      return prompt;
    };
    await (await askAndReload()).approve();
    await see(purchase(page), /Confirmed. (\w+ \w+ #\d+,? ){3}are yours/);
    await see(panel(page, "Your bots"), "3 bots");

    (await askAndReload()).reject();
    await see(page, "Your earlier purchase may still go through");
    await press(page, /^Buy 3/);
    await metamask.confirmTransaction();
    await see(purchase(page), "Confirmed");
    // The rejected one does not take the credit for these bots, however often it is looked at.
    const look = () => page.waitForRequest((request) => !!request.postData()?.includes("eth_getTransactionCount"));
    await look().then(look);
    await see(purchase(page), "Not known yet");
    expect(await botCountOf(address)).to.equal(6);
  });

  it("reports each of two prompts, a proposal, and a payment whose answer was lost, by what the arena did", async () => {
    const { metamask, wallets, address } = await regular(stage);
    const page = await visit(stage, "/garage", { wallets });
    const buy = () => press(page, /^Buy 3/).then(() => metamask.prompt("eth_sendTransaction"));
    await buy();
    await press(purchase(page), "Dismiss");
    await buy();
    await metamask.promptsReach(2);
    await metamask.confirmTransaction();
    (await metamask.prompt("eth_sendTransaction")).reject(rpcErrors.invalidInput("User rejected the request."));
    await see(purchase(page), "Cancelled");
    await see(purchase(page), "Confirmed");

    const execute = (await buy()).answerEarly(zeroHash);
    await see(purchase(page), "Pending");
    await passTime(stage.world, 200);
    await see(purchase(page), /Not known yet.*more signatures/);
    await execute();
    await see(purchase(page), "Confirmed");

    const arrive = (await buy()).answerEarly(rpcErrors.internal("Failed to fetch"));
    await see(purchase(page), "Not known yet");
    expect(await purchase(page).innerText()).not.to.match(/try again|Failed/i);
    await arrive();
    await see(purchase(page), "Confirmed");
    expect(await botCountOf(address)).to.equal(9);
  });

  it("says why a ticket could not leave when its battle started first, whether or not that was mined", async () => {
    const { world } = stage;
    const { metamask, wallets, signer, bots } = await regular(stage, 2);
    const page = await visit(stage, "/fight", { wallets });
    for (const [place, changes] of [{}, { gas: 200_000n }].entries()) {
      await send(signer, enterCall(world.deployment, { league: 0, squad: [bots[place]!] }));
      await enterPlayers(world, ["a", "b", "c"]);
      await press(page.getByRole("listitem").filter({ hasText: `#${bots[place]} in Classic` }), "Leave and refund");
      await metamask.prompt("eth_sendTransaction");
      await startAll(world);
      await world.node.setAutomine(false);
      await metamask.confirmTransaction(changes);
      await world.node.mine({ blocks: 1 });
      await world.node.setAutomine(true);
      await see(
        toast(page, `Take ${starterName(bots[place])} out`),
        `Failed. Ticket #${bots[place]} is not in the queue`,
      );
    }
    await settleAll(world);
  });

  describe("with a purchase that waits to be mined", () => {
    async function pendingPurchase() {
      const buyer = await regular(stage);
      const page = await visit(stage, "/garage", { wallets: buyer.wallets });
      await stage.world.node.setAutomine(false);
      await press(page, /^Buy 3/);
      const hash = await buyer.metamask.confirmTransaction();
      await see(purchase(page), "Pending");
      // The page asks again only when it has taken in the last answer.
      const lookup = () => page.waitForRequest((request) => !!request.postData()?.includes("eth_getTransactionByHash"));
      await lookup().then(lookup);
      return { ...buyer, page, hash };
    }

    async function replace({ signer, hash }: { signer: any; hash: Hash }, changes: object) {
      const { to, input, value, nonce, gas, maxFeePerGas, maxPriorityFeePerGas } = await getTransaction(signer, {
        hash,
      });
      const fees = { maxFeePerGas: 2n * maxFeePerGas!, maxPriorityFeePerGas: 2n * maxPriorityFeePerGas! };
      await sendTransaction(signer, { to, data: input, value, nonce, gas, ...fees, ...changes } as any);
      await stage.world.node.mine({ blocks: 1 });
    }

    it("survives a reload, holds back a second one, and links to the explorer", async () => {
      const { page, hash } = await pendingPurchase();
      await page.reload();
      await see(purchase(page), "Pending");
      await page.getByRole("button", { name: /^Buy 3/, disabled: true }).waitFor();
      expect(await purchase(page).getByRole("link").getAttribute("href")).to.equal(`${EXPLORER}/tx/${hash}`);
      await stage.world.node.mine({ blocks: 1 });
      await see(purchase(page), "Confirmed");
      await see(panel(page, "Your bots"), "3 bots");
    });

    it("follows it when it is sped up", async () => {
      const pending = await pendingPurchase();
      await replace(pending, {});
      await see(purchase(pending.page), "Confirmed");
      await see(panel(pending.page, "Your bots"), "3 bots");
    });

    it("says so when it is cancelled", async () => {
      const pending = await pendingPurchase();
      await replace(pending, { to: pending.address, data: "0x", value: 0n });
      await see(purchase(pending.page), "Cancelled. Your wallet cancelled or replaced it");
      expect(await botCountOf(pending.address)).to.equal(0);
    });

    it("when it is dropped, lets the player try again, and says that it may yet go through", async () => {
      const { page, hash, metamask } = await pendingPurchase();
      await stage.world.node.dropTransaction({ hash });
      await passTime(stage.world, 200);
      await see(purchase(page), "it may still go through. The network does not show it");
      await stage.world.node.setAutomine(true);
      await transact(page, metamask, /^Buy 3/, "Buy 3 starters");
    });
  });

  it("lets a smart account with no ERC-721 hook buy, enter, be refunded and win", async () => {
    const { world } = stage;
    const { metamask, wallets, signer, address } = await regular(stage);
    const contractAddress = "0x0000000000000000000000000000000000007702";
    await world.node.setCode({ address: contractAddress, bytecode: HOOKLESS_CODE });
    const authorization = await signAuthorization(signer, {
      account: signer.account,
      contractAddress,
      executor: "self",
    });
    await sendTransaction(signer, { to: zeroAddress, authorizationList: [authorization], chain: null });
    expect(await getCode(world.node, { address })).to.equal(`0xef0100${contractAddress.slice(2)}`);

    const page = await visit(stage, "/fight", { wallets });
    await transact(page, metamask, /^Buy 3/, "Buy 3 starters");
    await transact(page, metamask, /^Start/, /^Enter/);
    const entered = await getBalance(world.node, { address });
    await transact(page, metamask, "Leave and refund", /out of the queue/);
    expect((await getBalance(world.node, { address })) > entered).to.equal(true);

    await transact(page, metamask, /^Start/, /^Enter/);
    await enterPushovers(world, (await readBotsOf(world.connection, address)).find((bot) => bot.entered)!.id);
    await startAll(world);
    await settleAll(world);
    await follow(toast(page, "Your result is in"), "Watch");
    await press(page, "Skip to the end");
    await see(page, "The reward is yours!");
    expect(await botCountOf(address)).to.equal(4);
  });
});
