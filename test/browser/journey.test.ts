import { expect } from "chai";
import { createWalletClient, http } from "viem";
import { privateKeyToAccount } from "viem/accounts";
import { getBalance } from "viem/actions";
import { hardhat } from "viem/chains";
import { readBattles, readBotsOf, readQueue } from "#client";
import { moduleOf } from "#rules";
import { playerKey } from "#node";
import { type Demo, startDemo } from "#local";
import { MetaMask } from "./support/metamask.ts";
import { enterPushovers } from "./support/rivals.ts";
import {
  focusIsOnBody,
  follow,
  panel,
  press,
  reasonAgainst,
  see,
  starterName,
  toast,
  transact,
} from "./support/steps.ts";
import { describeInBrowser, visit } from "./support/suite.ts";

describeInBrowser("A newcomer with MetaMask", () => {
  let demo: Demo;
  before(async () => {
    // With much patience, the ticket is still there when its live rivals come.
    demo = await startDemo({ port: 0, rpcPort: 0, sparring: false, parameters: { patience: 3600 } });
  });
  after(() => demo.close());

  it("goes from an empty wallet to a reward, with the real keeper", async function () {
    this.timeout(300_000);
    const { connection, deployment, node, rpcUrl } = demo.world;
    const account = privateKeyToAccount(playerKey("newcomer"));
    const metamask = new MetaMask(createWalletClient({ account, chain: hardhat, transport: http(rpcUrl) }));
    const page = await visit(demo, "/", { wallets: [metamask] });

    await follow(page, "Play now");
    await press(page, "MetaMask");
    await metamask.approve("wallet_requestPermissions");
    await press(page, "Switch network");
    const addition = await metamask.prompt("wallet_addEthereumChain");
    expect(addition.params[0]).to.deep.include({ chainId: "0x7a69", rpcUrls: [rpcUrl] });
    await addition.approve();
    await metamask.approve("wallet_switchEthereumChain");

    expect(await reasonAgainst(page, /^Buy 3/)).to.match(/needs 0\.0018\sETH.* you have 0\sETH/);
    await press(page, "Get local ether");
    await transact(page, metamask, /^Buy 3/, "Buy 3 starters");

    await press(page, /^#2 /);
    await see(page.getByRole("group", { name: "Your odds" }), /^\d+%$/);
    await press(page, /^Start/);
    const rejected = await metamask.prompt("eth_sendTransaction");
    await see(toast(page, `Enter ${starterName(2)} in Classic`), "Waiting for your wallet");
    rejected.reject();
    await see(toast(page, `Enter ${starterName(2)} in Classic`), "Cancelled");
    expect(await readQueue(connection)).to.deep.equal([]);
    expect(await page.getByRole("button", { pressed: true }).innerText()).to.include("#2");

    await transact(page, metamask, /^Start/, `Enter ${starterName(2)} in Classic`);
    await see(panel(page, "Your tickets"), "Waiting for 3 more players");
    await panel(page, "Classic queue")
      .getByRole("link", { name: / #2, yours: groups −2 to/ })
      .waitFor();
    const holdings = () => getBalance(node, { address: deployment.contracts.arena });
    const withFee = await holdings();
    await transact(page, metamask, "Leave and refund", `Take ${starterName(2)} out of the queue`);
    await see(page, "Nobody is waiting");
    expect(await focusIsOnBody(page)).to.equal(false);
    expect(await holdings()).to.equal(withFee - deployment.parameters.entryFee);

    await press(page, /^#2 /);
    await transact(page, metamask, /^Start/, `Enter ${starterName(2)} in Classic`);
    await enterPushovers(demo.world, 2);
    await follow(toast(page, "Your result is in"), "Watch");
    const [battle] = await readBattles(connection, [1]);
    await see(page, new RegExp(`Verified in your browser, from drand round ${battle!.round}\\.`));
    await see(page, /^You are \w+ \w+ #2$/);
    await see(panel(page, "Replay"), "First semifinal");
    await see(page.getByRole("list", { name: "Bracket" }), /#2\w+ \w+You$/);
    const reward = battle!.result!.reward;
    expect(await page.locator("main").innerText(), "a spoiler").not.to.match(
      new RegExp(`champion|reward|#${reward}\\b`, "i"),
    );

    await press(page, "Skip to the end");
    await see(page, "The reward is yours!");
    await follow(page, `#${reward}`);
    const [newest] = await readBotsOf(connection, account.address);
    expect(newest!.id).to.equal(reward);
    await see(panel(page, "Modules"), `${newest!.modules.map(moduleOf).find(({ unique }) => unique)!.name} (unique)`);
    await follow(page, "Fame");
    await see(page, "You are number 1");
    expect(await toast(page, "Your result is in").count()).to.equal(0);
  });
});
