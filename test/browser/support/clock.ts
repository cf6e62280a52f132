import { readOpenBattles } from "#client";
import type { World } from "#local";
import { chainTime, passTime } from "../../support/world.ts";

/** Moves the chain's clock until anyone may resolve every open battle, or until so many seconds before. */
export async function passUntilResolvable(world: World, early = 0) {
  const due = Math.max(...(await readOpenBattles(world.connection)).map(({ resolvableAt }) => resolvableAt));
  await passTime(world, due - early - (await chainTime(world)));
}
