import { readOpenBattles } from "#client";
import { passUntil, type World } from "#local";

/** Moves the chain's clock until anyone may resolve every open battle, or until so many seconds before. */
export async function passUntilResolvable(world: World, early = 0) {
  const due = Math.max(...(await readOpenBattles(world.connection)).map(({ resolvableAt }) => resolvableAt));
  await passUntil(world, due - early);
}
