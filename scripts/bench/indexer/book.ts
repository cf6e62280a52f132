// Usage: book.ts DATABASE BATTLES
// Fills the ledger of a store that load.ts has made, as the indexer does once the game has caught up. It prints its figures.
import { keepHeapSmall } from "#node/service";
import { openStore } from "../../../packages/indexer/src/store/store.ts";
import { LOGS_A_STEP } from "../../../packages/indexer/src/sync/segments.ts";
import { peakMegabytes, rounded } from "../figures.ts";
import { bookGenerated, GENERATED_ARENA, GeneratedHistory } from "./history.ts";

keepHeapSmall();
const [database = "", battles] = process.argv.slice(2);
const store = await openStore({ database, deployment: GENERATED_ARENA, role: "writer" });
let milliseconds = 0;
for (const segment of new GeneratedHistory().segments(Number(battles), LOGS_A_STEP)) {
  const start = performance.now();
  await bookGenerated(store, segment);
  milliseconds += performance.now() - start;
}
await store.close();
console.log(JSON.stringify({ seconds: rounded(milliseconds / 1000, 1), peakMegabytes: peakMegabytes() }));
