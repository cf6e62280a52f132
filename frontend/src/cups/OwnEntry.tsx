import { type ReactNode, useState } from "react";
import type { Address, Hex } from "viem";
import {
  CUP_FAULTS,
  type CupEntry,
  type CupRights,
  type CupStage,
  openingOf,
  priceOfEntry,
  type SeenCup,
} from "#client";
import { type CupLineup, type League, traitsOf } from "#rules";
import { useArena } from "../chain/arena.ts";
import { garageOf, useGarage } from "../chain/bots.ts";
import { useChainRead } from "../chain/reads.ts";
import { Loaded } from "../chain/states.tsx";
import { useSite } from "../site/site.ts";
import { ActionButton } from "../transactions/ActionButton.tsx";
import type { Action } from "../transactions/submit.ts";
import { Button } from "../ui/Button.tsx";
import { ether, numbersOf, shortAddress } from "../ui/format.ts";
import { Dialog, DialogButton, Panel, Row } from "../ui/layout.tsx";
import { Badge, Note } from "../ui/messages.tsx";
import { leave, openOwn } from "./actions.ts";
import { OWN_BOTS_WARNING } from "./Builder.tsx";
import { changeDraft } from "./draft.ts";
import { EntryForm } from "./Entering.tsx";
import { Lineup } from "./Lineup.tsx";
import { useEntrySecrets } from "./memory.ts";
import { isChallenge, nounOf } from "./words.ts";

interface OwnEntryProps {
  readonly cup: SeenCup;
  readonly league: League;
  readonly stage: CupStage;
  readonly rights: CupRights;
  readonly player: Address;
  readonly entry: CupEntry;
}

/** Genes in open design, and otherwise ids. */
function membersOf(secret: Hex, { squadSize }: League): number[] {
  return openingOf(secret).squad.slice(0, squadSize);
}

/** It looks in the whole garage. Asking the node for these bots would give them away. */
function SealedBots({ league, player, rights, secret }: OwnEntryProps & { readonly secret: Hex }): ReactNode {
  const ids = membersOf(secret, league);
  return (
    <Loaded query={useGarage(player)} doing="Opening your garage">
      {({ bots }) => {
        const squad = ids.flatMap((id) => bots.filter((bot) => bot.id === id));
        const gone = ids.filter((id) => !squad.some((bot) => bot.id === id)).map((id) => ({ id }));
        return gone.length > 0 ? (
          <Note tone="bad">
            <strong>You no longer own {numbersOf(gone)}.</strong> Opened like this, your entry is out, and any stake
            stays in the pot.{" "}
            {rights.change ? "Change your entry, or leave." : "Only getting it back first can save the entry."}
          </Note>
        ) : (
          <>
            <Lineup league={league} lineup={{ squad, tactics: openingOf(secret).tactics }} />
            <small>{OWN_BOTS_WARNING}</small>
          </>
        );
      }}
    </Loaded>
  );
}

function Leave({ cup, player }: OwnEntryProps): ReactNode {
  const { deployment } = useSite();
  const refund = priceOfEntry(deployment, cup);
  const dialog = (close: () => void): ReactNode => (
    <Dialog title={`Leave the ${nounOf(cup)}?`} onClose={close}>
      <p>
        Your place is given up, and somebody else may take it.{" "}
        {refund > 0n
          ? `All that you paid for it, ${ether(refund)}, goes back to ${shortAddress(player)}.`
          : "You paid nothing for it."}
      </p>
      <ActionButton tone="danger" action={leave(deployment, cup, player)} onPress={close}>
        Give up my place
      </ActionButton>
    </Dialog>
  );
  return (
    <DialogButton size="small" dialog={dialog}>
      Leave
    </DialogButton>
  );
}

/** For an entrant whose seal may be opened. It shows only in the browser that sealed it. */
export function OpenEarly({ cup, league, stage, player }: Omit<OwnEntryProps, "rights" | "entry">): ReactNode {
  const { deployment } = useSite();
  const { time } = useArena();
  const secret = useEntrySecrets()(cup, player);
  const isOwnBots = cup.format === "own-bots";
  const bots = useChainRead(garageOf(player), isOwnBots).data?.bots;
  if (!secret) return null;

  function actionWith(own: Hex): Action | string {
    // Only a block can tell that entries have closed. This device's clock may be ahead.
    if (time < cup.closesAt && cup.entries.length < cup.places) return "Waiting for the block that closes entries…";
    if (isOwnBots && !bots) return "Checking that its bots are still yours…";
    const isWhole = !isOwnBots || membersOf(own, league).every((id) => bots?.some((bot) => bot.id === id));
    if (!isWhole) return "One of its bots is no longer yours, so opening it now would put it out.";
    return openOwn(deployment, { ...cup, seenAt: time }, own);
  }

  const isLastCall = stage.name === "opening" && stage.until !== undefined;
  return (
    <>
      <ActionButton tone="primary" action={actionWith(secret)}>
        Open my entry now
      </ActionButton>
      <small>
        {isLastCall
          ? "It has not been opened yet, and the time for that is running."
          : `It is optional, and skips the wait once ${isChallenge(cup) ? "both" : "all"} have done it.`}{" "}
        Everyone then sees your lineup, but nobody can change theirs any more.
      </small>
    </>
  );
}

function SealedEntry(props: OwnEntryProps): ReactNode {
  const { cup, league, rights, player } = props;
  const secret = useEntrySecrets()(cup, player);
  const [isChanging, setChanging] = useState(false);
  const isOpenDesign = cup.format === "open-design";
  const built: CupLineup | undefined =
    secret && isOpenDesign
      ? { squad: membersOf(secret, league).map(traitsOf), tactics: openingOf(secret).tactics }
      : undefined;

  function change(): void {
    if (secret) {
      const squad = built ? { builds: built.squad.map(({ modules }) => modules) } : { bots: membersOf(secret, league) };
      changeDraft(league, { ...squad, tactics: openingOf(secret).tactics });
    }
    setChanging(true);
  }

  if (isChanging && rights.change) return <EntryForm cup={cup} league={league} onKeep={() => setChanging(false)} />;
  return (
    <Panel title="Your entry" aside={<Badge tone="good">{secret ? "Sealed: only you see this" : "Sealed"}</Badge>}>
      {built && <Lineup league={league} lineup={built} />}
      {secret && !isOpenDesign && <SealedBots {...props} secret={secret} />}
      {!secret && (
        <Note>
          <strong>It was sealed elsewhere.</strong> This browser cannot show it or open it early. It still opens by
          itself.
        </Note>
      )}
      {rights.change && (
        <Row>
          <Button size="small" onClick={change}>
            Change my entry
          </Button>
          <Leave {...props} />
        </Row>
      )}
    </Panel>
  );
}

/** The player's own entry, for as long as there is something to do or to explain about it. */
export function OwnEntry(props: OwnEntryProps): ReactNode {
  const { cup, entry, rights, stage } = props;
  if (entry.state === "sealed" && (rights.change || rights.openOwn)) return <SealedEntry key={entry.seal} {...props} />;
  if (entry.state === "legal" || (stage.calledOff && stage.calledOff !== "no-legal-entry")) return null;
  const stake = stage.calledOff
    ? ""
    : cup.stake > 0n
      ? ` Your stake of ${ether(cup.stake)} stays in the pot.`
      : " You had no stake to lose.";
  return (
    <Note tone="bad">
      <strong>Your entry is out.</strong>{" "}
      {entry.state === "illegal" ? CUP_FAULTS[entry.fault] : "It was not opened in time."}
      {stake} The unspent part of its fee goes back to whoever paid it.
    </Note>
  );
}
