import type { ReactNode } from "react";
import { useSite } from "../site/site.ts";
import { Failure, Loading } from "../ui/states.tsx";
import { useArenaQuery } from "./arena.ts";

interface NeedsChainProps {
  /** Shows nothing in place of the children, instead of saying why. */
  readonly quiet?: boolean;
  readonly children: ReactNode;
}

/** Holds its children back until the arena has been read once. */
export function NeedsChain({ quiet, children }: NeedsChainProps): ReactNode {
  const { network } = useSite();
  const { data, errorUpdateCount } = useArenaQuery();
  if (data) return children;
  if (quiet) return null;
  if (errorUpdateCount === 0) return <Loading>Opening the gates</Loading>;
  return (
    <Failure title="The chain does not answer">
      The arena could not be read on {network.name}. Your bots and your money are safe, and the page keeps trying.
    </Failure>
  );
}
