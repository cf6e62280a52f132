import { compileContracts } from "../tasks/build.ts";
import { clientAbis } from "./artifacts.ts";
import { knownCode, knownReferees } from "./known-code.ts";
import { SOURCE_GENERATORS } from "./sources.ts";
import { refresh } from "./write.ts";

const COMMAND = "npm run generate";

await refresh(
  SOURCE_GENERATORS.flatMap((generate) => generate()),
  COMMAND,
);
await compileContracts();
await refresh([clientAbis(), knownReferees(), knownCode()], COMMAND);
