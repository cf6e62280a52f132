import { useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Address } from "viem";
import { rereadEther } from "../chain/money.ts";
import { TaskButton } from "../chain/TaskButton.tsx";
import { useSite } from "../site/site.ts";
import { giveLocalEther } from "./connectors.ts";

/** Shows only on a local chain. */
export function FaucetButton({ player }: { readonly player: Address }): ReactNode {
  const site = useSite();
  const queries = useQueryClient();
  if (!site.local) return null;
  return (
    <TaskButton tone="primary" task={() => giveLocalEther(site, player).then(() => rereadEther(queries))}>
      Get local ether
    </TaskButton>
  );
}
