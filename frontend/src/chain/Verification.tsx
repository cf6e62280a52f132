import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { readCodeReport, unknownCodeWarning } from "#client";
import { useSite } from "../site/site.ts";
import { Note } from "../ui/messages.tsx";

/** Why the contracts that this page reads through are no known release's. Null if they are, and missing until read. */
export function useCodeWarning(): string | null | undefined {
  const site = useSite();
  const queryFn = async () => unknownCodeWarning(await readCodeReport(site)) ?? null;
  return useQuery({ queryKey: ["code"], queryFn, retry: true }).data;
}

interface VerificationProps {
  /** Why the result could not be checked, if it could not. */
  readonly problem: string | false | undefined;
  readonly isPending?: boolean;
  /** What playing it again found, if there is anything to say. */
  readonly children: ReactNode;
}

/** Holds back the word on a battle's or a cup's result, unless the contracts' code is known. */
export function Verification({ problem, isPending, children }: VerificationProps): ReactNode {
  const warning = useCodeWarning();
  if (warning || problem) {
    return (
      <Note tone="bad">
        <strong>Not verified.</strong> {warning || problem}
      </Note>
    );
  }
  return children && (isPending || warning === undefined ? <Note>Checking the result…</Note> : children);
}
