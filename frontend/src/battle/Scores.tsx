import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Address, Hex } from "viem";
import { readReplay } from "#client";
import { type BattleInputs, luckOf, pairingsOf, SIDES } from "#rules";
import { Loaded } from "../chain/states.tsx";
import { BOUT_TITLES, titleOf } from "../replay/staging.ts";
import { SHOWN_IN_PLACE } from "../site/failures.ts";
import { useSite } from "../site/site.ts";
import { Panel } from "../ui/layout.tsx";
import { Badge } from "../ui/messages.tsx";
import styles from "./Scores.module.css";

interface ScoresProps {
  readonly referee: Address;
  readonly inputs: BattleInputs;
  readonly seed: Hex;
}

/** Each bout as the Referee scores it. Who met and who won follow from its verdict, as they do for the arena. */
export default function Scores({ referee, inputs, seed }: ScoresProps): ReactNode {
  const site = useSite();
  const replay = useQuery({
    queryKey: ["scores", referee, seed, inputs],
    queryFn: () => readReplay(site, referee, inputs, seed),
    staleTime: Infinity,
    meta: SHOWN_IN_PLACE,
  });
  return (
    <Panel title="Scores">
      <Loaded query={replay} doing="Asking the Referee">
        {({ verdict, bouts }) => (
          <ol className={styles.bouts}>
            {pairingsOf(luckOf(seed).seating, verdict).map(({ entrants, winner }, index) => (
              <li key={index}>
                <h3>{BOUT_TITLES[index]}</h3>
                {SIDES.map((side) => (
                  <p key={side}>
                    <span>
                      {titleOf(inputs.entrants[entrants[side]])} {side === winner && <Badge tone="good">Won</Badge>}
                    </span>
                    <b>{bouts[index]?.scores[side].toLocaleString("en")}</b>
                  </p>
                ))}
              </li>
            ))}
          </ol>
        )}
      </Loaded>
    </Panel>
  );
}
