import { useQuery } from "@tanstack/react-query";
import { type CodeReport, readCodeReport } from "#client";
import { useSite } from "../site/site.ts";

/** Whether the contracts that this page reads through are a known release's. */
export function useCodeReport(): CodeReport | undefined {
  const site = useSite();
  return useQuery({ queryKey: ["code"], queryFn: () => readCodeReport(site), retry: true }).data;
}
