import { network } from "hardhat";

const { ethers } = await network.create();
const referee = await ethers.deployContract("SumoReferee");
await referee.waitForDeployment();
console.log(await referee.getAddress());
