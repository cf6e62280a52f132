import type { UseQueryResult } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useSite } from "../site/site.ts";
import { ButtonLink } from "../ui/Button.tsx";
import { Screen } from "../ui/layout.tsx";
import { Empty, Failure, Loading } from "../ui/states.tsx";
import { useArenaQuery } from "./arena.ts";
import { explainProblem } from "./problems.ts";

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

interface LoadedProps<Data> {
  readonly query: UseQueryResult<Data>;
  /** What to say while it loads. */
  readonly doing: string;
  readonly children: (data: Data) => ReactNode;
}

/** A read of the chain, in each of its states. Once it has answered, a later failure leaves that answer on screen. */
export function Loaded<Data>({ query, doing, children }: LoadedProps<Data>): ReactNode {
  // A query forgets its error while it tries again, which it may do at every look.
  const [error, setError] = useState(query.error);
  if (query.error && query.error !== error) setError(query.error);
  if (query.data !== undefined) return children(query.data);
  if (query.errorUpdateCount === 0) return <Loading>{doing}</Loading>;
  return (
    <Failure title="The chain could not be read" onRetry={() => void query.refetch()}>
      {error && explainProblem(error)}
    </Failure>
  );
}

export function NotFound({ what }: { readonly what: string }): ReactNode {
  return (
    <Screen title="Not found">
      <Empty title={`There is no such ${what}`} action={<ButtonLink href="/">Back to the arena</ButtonLink>}>
        The link may be mistyped, or belong to another arena.
      </Empty>
    </Screen>
  );
}
