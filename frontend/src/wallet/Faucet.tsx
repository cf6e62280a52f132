import { useMutation, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Address } from "viem";
import { rereadEther } from "../chain/money.ts";
import { explainProblem } from "../chain/problems.ts";
import { useSite } from "../site/site.ts";
import { Button } from "../ui/Button.tsx";
import { Note } from "../ui/messages.tsx";
import { giveLocalEther } from "./connectors.ts";

/** Shows only on a local chain. */
export function FaucetButton({ player }: { readonly player: Address }): ReactNode {
  const site = useSite();
  const queries = useQueryClient();
  const { mutate, error } = useMutation({
    mutationFn: () => giveLocalEther(site, player),
    onSuccess: () => rereadEther(queries),
  });
  if (!site.local) return null;
  return (
    <>
      <Button tone="primary" onClick={() => mutate()}>
        Get local ether
      </Button>
      {error && <Note tone="bad">{explainProblem(error)}</Note>}
    </>
  );
}
