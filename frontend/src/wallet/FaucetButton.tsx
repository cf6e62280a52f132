import { useMutation, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Address } from "viem";
import { CHAIN } from "../chain/arena.ts";
import { useSite } from "../site/site.ts";
import { Button } from "../ui/Button.tsx";
import { Note } from "../ui/Note.tsx";
import { giveLocalEther } from "./faucet.ts";
import { explainProblem } from "./problems.ts";

/** Shows only on a local chain. */
export function FaucetButton({ player }: { readonly player: Address }): ReactNode {
  const site = useSite();
  const queries = useQueryClient();
  const { mutate, error } = useMutation({
    mutationFn: () => giveLocalEther(site, player),
    onSuccess: () => queries.invalidateQueries({ queryKey: [CHAIN, "ether"] }),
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
