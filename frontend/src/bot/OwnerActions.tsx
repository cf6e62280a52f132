import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { type Connector, useConnection } from "wagmi";
import type { Bot } from "#client";
import { fullNameOf } from "#rules";
import { explainProblem } from "../chain/problems.ts";
import { useSite } from "../site/site.ts";
import { Button } from "../ui/Button.tsx";
import { DialogButton } from "../ui/Dialog.tsx";
import { Row } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import { GUEST_ID } from "../wallet/connectors.ts";
import { showInWallet } from "../wallet/provider.ts";
import { Transfer } from "./Transfer.tsx";

export function OwnerActions({ bot }: { readonly bot: Bot }): ReactNode {
  const site = useSite();
  const { connector } = useConnection();
  const watch = useMutation({ mutationFn: (wallet: Connector) => showInWallet(wallet, site, bot.id) });
  return (
    <>
      <Row>
        <DialogButton size="small" label="Transfer" title={`Transfer ${fullNameOf(bot)}`}>
          <Transfer bot={bot} />
        </DialogButton>
        {connector && connector.id !== GUEST_ID && (
          <Button size="small" onClick={() => watch.mutate(connector)}>
            Add to wallet
          </Button>
        )}
      </Row>
      {watch.isPending && <Note>Open your wallet to add the bot.</Note>}
      {watch.data && <Note tone="good">Your wallet now shows this bot.</Note>}
      {watch.error && <Note tone="bad">{explainProblem(watch.error)}</Note>}
    </>
  );
}
