import type { WarTables } from "./tables.ts";
import { VERSION_1 } from "./version-1.ts";

export const VERSION_2: WarTables = { ...VERSION_1 };
