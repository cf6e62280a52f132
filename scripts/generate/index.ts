import { SOURCE_GENERATORS } from "./sources.ts";
import { staleFiles, writeFile } from "./write.ts";

for (const file of await staleFiles(SOURCE_GENERATORS.flatMap((generate) => generate()))) {
  writeFile(file);
  console.log(`Wrote ${file.path}`);
}
