import { parseEther, type TransactionRequest } from "ethers";
import { stranger } from "./arena.ts";
import { ethers } from "./chain.ts";

/** A contract that owns bots. Connect the arena to it as to any signer; `stranger` pays for its calls. */
export async function contractWallet() {
  const puppet = await ethers.deployContract("Puppet", stranger);
  return {
    puppet,
    address: await puppet.getAddress(),
    provider: ethers.provider,
    sendTransaction: ({ to, data, value }: TransactionRequest) => puppet.execute(to!, data!, { value }),
  };
}

/** An ordinary account that has taken on the Puppet's code through EIP-7702. */
export async function delegatedAccount(name: string) {
  const account = new ethers.Wallet(ethers.id(name));
  await stranger.sendTransaction({ to: account.address, value: parseEther("100") });
  const address = await (await ethers.deployContract("Puppet")).getAddress();
  const { chainId } = await ethers.provider.getNetwork();
  const authorization = account.authorizeSync({ address, chainId, nonce: 0 });
  await stranger.sendTransaction({ type: 4, to: stranger, authorizationList: [authorization] });
  return ethers.getImpersonatedSigner(account.address);
}
