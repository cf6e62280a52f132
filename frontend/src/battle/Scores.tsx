import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { readReplay } from "#client";
import { luckOf, pairingsOf, SIDES } from "#rules";
import { Loaded } from "../chain/states.tsx";
import { BOUT_TITLES, titleOf } from "../replay/staging.ts";
import { SHOWN_IN_PLACE } from "../site/failures.ts";
import { useSite } from "../site/site.ts";
import { Grid, Panel, Stack } from "../ui/layout.tsx";
import { Badge } from "../ui/messages.tsx";
import type { Decided } from "./useBattle.ts";

/** Each bout as the Referee scores it. Who met and who won follow from its verdict, as they do for the arena. */
export function Scores({ listing, inputs, seed }: Decided): ReactNode {
  const site = useSite();
  const replay = useQuery({
    queryKey: ["scores", listing.referee, seed, inputs],
    queryFn: () => readReplay(site, listing.referee, inputs, seed),
    staleTime: Infinity,
    meta: SHOWN_IN_PLACE,
  });
  return (
    <Panel title="Scores">
      <Loaded query={replay} doing="Asking the Referee">
        {({ verdict, bouts }) => (
          <Grid as="ol" columns="16rem" gap={10}>
            {pairingsOf(luckOf(seed).seating, verdict).map(({ entrants, winner }, index) => (
              <Stack as="li" key={index} gap={8} className="well">
                <h3>{BOUT_TITLES[index]}</h3>
                {SIDES.map((side) => (
                  <p key={side} className="spread-out">
                    <span>
                      {titleOf(inputs.entrants[entrants[side]])} {side === winner && <Badge tone="good">Won</Badge>}
                    </span>
                    <b>{bouts[index]?.scores[side].toLocaleString("en")}</b>
                  </p>
                ))}
              </Stack>
            ))}
          </Grid>
        )}
      </Loaded>
    </Panel>
  );
}
