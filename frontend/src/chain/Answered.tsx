import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Failure, Loading } from "../ui/states.tsx";
import { explainProblem } from "../wallet/problems.ts";

interface AnsweredProps<Data> {
  readonly query: UseQueryResult<Data>;
  /** What to say while it loads. */
  readonly doing: string;
  readonly children: (data: Data) => ReactNode;
}

/** A read of the chain, in each of its states. Once it has answered, a later failure leaves that answer on screen. */
export function Answered<Data>({ query, doing, children }: AnsweredProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  if (!query.error) return <Loading>{doing}</Loading>;
  return (
    <Failure title="The chain could not be read" onRetry={() => void query.refetch()}>
      {explainProblem(query.error)}
    </Failure>
  );
}
