import { expect } from "chai";
import { type Address, encodeFunctionData } from "viem";
import { namesAbi, nicknameProblem, readNicknameHolders, readNicknames, setNicknameCall } from "#client";
import { alice, bob, carol, client, deployment, freshChain, refusal, send } from "./chain.ts";

const connection = { client, deployment };

/** Past the library's own check. */
function setName(account: Address, name: string) {
  const data = encodeFunctionData({ abi: namesAbi, functionName: "setName", args: [name] });
  return send(account, { to: deployment.names!, data, value: 0n });
}

describe("Names", () => {
  beforeEach(freshChain);

  it("keeps a name as it was typed, and finds it in any case", async () => {
    await send(alice, setNicknameCall(deployment, "Iron_Ada-2"));
    const names = await readNicknames(connection, [bob, alice.toLowerCase() as Address]);
    expect([...names]).to.deep.equal([[alice, "Iron_Ada-2"]]);
    const holders = await readNicknameHolders(connection, ["nobody", "IRON_ada-2", "no name!"]);
    expect([...holders]).to.deep.equal([["IRON_ada-2", alice]]);
  });

  it("gives a name to one account whatever its case, and frees it when that takes another or none", async () => {
    await setName(alice, "Ada");
    await setName(bob, "Bob");
    expect(await refusal(setName(bob, "aDA"))).to.equal("NameTaken");
    await setName(alice, "ADA");
    await setName(alice, "Grace");
    await setName(bob, "ada");
    await setName(carol, "bob");
    await send(alice, setNicknameCall(deployment, ""));
    expect([...(await readNicknames(connection, [alice, bob, carol])).values()]).to.deep.equal(["ada", "bob"]);
    expect([...(await readNicknameHolders(connection, ["Grace", "Ada"]))]).to.deep.equal([["Ada", bob]]);
  });

  it("refuses a look-alike of another's name, and finds nobody under it", async () => {
    await setName(alice, "Olive");
    for (const name of ["OIive", "O1ive", "Ollve"])
      expect(await refusal(setName(bob, name)), name).to.equal("NameTaken");
    await setName(bob, "Robo");
    expect(await refusal(setName(carol, "R0b0"))).to.equal("NameTaken");
    expect([...(await readNicknameHolders(connection, ["OIive", "olive", "R0bo"]))]).to.deep.equal([["olive", alice]]);
    await setName(alice, "O1ive");
    await setName(alice, "");
    await setName(carol, "Olive");
  });

  it("agrees with the library on what is a name: plain letters, and nothing like an address", async () => {
    const good = ["abc", "Z".repeat(20), "Oxford", "Fox2024", "a0x123", "z-9_"];
    const bad = [
      ...["ab", "a".repeat(21), "1st", "_ab", "-ab", "a b", "ada.eth", "аda", "adá", "ada\n", "ada\0", "<b>x"],
      ...["@ab", "[ab", "`ab", "{ab", "ab/", "ab:", "ab@", "ab[", "ab`", "ab{"],
      ...["0x6685e17A", "0X6685", "Ox6685_e17A", "oXdEaD", "to-0x6685", "0x6685…e17A"],
      ...["Oxla2b", "OxIa2b", "OxOa2b", "to-0x668l"],
    ];
    for (const name of good) {
      expect(nicknameProblem(name), name).to.equal(undefined);
      await setName(alice, name);
    }
    for (const name of bad) {
      expect(() => setNicknameCall(deployment, name), name).to.throw(RangeError, /^A name /);
      expect(await refusal(setName(alice, name)), name).to.equal("InvalidName");
    }
  });

  it("gives no names, and asks nothing, for an arena that has none", async () => {
    const without = { client: undefined as any, deployment: { ...deployment, names: undefined } };
    expect((await readNicknames(without, [alice])).size).to.equal(0);
    expect((await readNicknameHolders(without, ["ada"])).size).to.equal(0);
    expect(() => setNicknameCall(without.deployment, "ada")).to.throw("--add-cups");
  });
});
