import { spawnSync } from "node:child_process";

/** A suite that needs a program of the system. Without it the suite is skipped, but in CI it fails. */
export function describeWith(program: string, title: string, define: () => void) {
  const lack = `${program} is not installed.`;
  describe(title, () => {
    if (!spawnSync(program, ["--version"]).error) return define();
    it(`was SKIPPED: ${lack}`, function () {
      if (process.env.CI) throw new Error(`In CI these tests must run. ${lack}`);
      this.skip();
    });
  });
}
