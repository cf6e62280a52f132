import { previewKeeper, previewWatcher, runKeeper, runWatcher } from "#keeper";
import type { ServiceOptions } from "./options.ts";
import { millisecondsOf, runRole } from "./service.ts";

export interface KeeperOptions extends ServiceOptions {
  readonly wait?: number;
  readonly maxGas?: number;
}

export interface WatchOptions extends ServiceOptions {
  readonly resolve?: boolean;
}

export function keep(options: KeeperOptions): Promise<void> {
  const { maxGas, wait } = options;
  const policy = { maxGas: maxGas === undefined ? undefined : BigInt(maxGas) };
  return runRole(
    {
      name: "keeper",
      localKey: "cronKeeper",
      run: (shared) => runKeeper({ ...shared, ...policy, waitMs: millisecondsOf(wait) }),
      preview: (shared) => previewKeeper({ ...shared, ...policy }),
    },
    options,
  );
}

export function watch(options: WatchOptions): Promise<void> {
  const { resolve } = options;
  return runRole(
    {
      name: "watcher",
      localKey: "watcher",
      run: (shared) => runWatcher({ ...shared, resolve }),
      preview: (shared) => previewWatcher({ ...shared, resolve }),
    },
    options,
  );
}
