import { snapshots } from "./bench/gas/snapshots.ts";
import { refresh } from "./generate/write.ts";

await refresh(await snapshots(), "npm run snapshot");
