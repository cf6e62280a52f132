import type { ReactNode } from "react";
import { readBots, readOverview } from "#client";
import { type Fighter, lookup } from "#rules";
import { fighterOf } from "../chain/bots.ts";
import Lab from "../lab/Lab.tsx";
import { useSite } from "../site/site.ts";
import { explainProblem } from "../wallet/problems.ts";

/** The Lab, with a way to fetch real bots from this arena. */
export default function LabScreen(): ReactNode {
  const site = useSite();
  async function loadBot(id: number): Promise<Fighter> {
    try {
      const [bots, { time }] = await Promise.all([readBots(site, [id]), readOverview(site)]);
      return fighterOf(lookup(bots, 0, "bot"), time, site.deployment.parameters);
    } catch (cause) {
      throw new Error(explainProblem(cause), { cause });
    }
  }
  return <Lab loadBot={loadBot} />;
}
