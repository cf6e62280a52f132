import { type ReactNode, useState } from "react";
import { type Address, zeroAddress } from "viem";
import { type Bot, type CupEntry, priceOfEntry } from "#client";
import type { CupLineup, League, NumberedBot } from "#rules";
import { useArena } from "../chain/arena.ts";
import { useGarage } from "../chain/bots.ts";
import { Loaded } from "../chain/states.tsx";
import { ActionButton } from "../transactions/ActionButton.tsx";
import type { Action } from "../transactions/submit.ts";
import { Button } from "../ui/Button.tsx";
import { DialogButton } from "../ui/Dialog.tsx";
import { ether, fullNamesOf, shortAddress } from "../ui/format.ts";
import { Panel, Row } from "../ui/layout.tsx";
import { Badge, Note } from "../ui/messages.tsx";
import { leave, openOwn } from "./actions.ts";
import { changeDraft } from "./draft.ts";
import { EntryForm } from "./Entering.tsx";
import { Lineup } from "./Lineup.tsx";
import { type OwnSeal, useOwnSeals } from "./memory.ts";
import { fateOfStake, isLastCall, whyOut } from "./status.ts";
import { useVisit } from "./visit.ts";
import { isChallenge, nounOf, OWN_BOTS_WARNING } from "./words.ts";

/** Those of a lineup's bots that are not among the player's. A build is nobody's, and is never gone. */
function goneFrom({ squad }: CupLineup, owned: readonly Bot[]): NumberedBot[] {
  return squad.flatMap(({ id, ...traits }) => (!id || owned.some((bot) => bot.id === id) ? [] : { id, ...traits }));
}

/** It looks in the whole garage. Asking the node for these bots would give them away. */
function SealedBots({ league, lineup }: { readonly league: League; readonly lineup: CupLineup }): ReactNode {
  const { player = zeroAddress, rights } = useVisit();
  return (
    <Loaded query={useGarage(player)} doing="Opening your garage">
      {({ bots }) => {
        const gone = goneFrom(lineup, bots);
        return gone.length > 0 ? (
          <Note tone="bad">
            <strong>You no longer own {fullNamesOf(gone)}.</strong> Opened like this, your entry is out, and any stake
            stays in the pot.{" "}
            {rights.change ? "Change your entry, or leave." : "Only getting it back first can save the entry."}
          </Note>
        ) : (
          <>
            <Lineup league={league} lineup={lineup} />
            <small>{OWN_BOTS_WARNING}</small>
          </>
        );
      }}
    </Loaded>
  );
}

function Leave({ player }: { readonly player: Address }): ReactNode {
  const { deployment, cup } = useVisit();
  const refund = priceOfEntry(deployment, cup);
  return (
    <DialogButton size="small" label="Leave" title={`Leave the ${nounOf(cup)}?`}>
      <p>
        Your place is given up, and somebody else may take it.{" "}
        {refund > 0n
          ? `All that you paid for it, ${ether(refund)}, goes back to ${shortAddress(player)}.`
          : "You paid nothing for it."}
      </p>
      <ActionButton tone="danger" action={leave(cup, player)}>
        Give up my place
      </ActionButton>
    </DialogButton>
  );
}

/** For an entrant whose seal may be opened. It shows only in the browser that sealed it. */
export function OpenEarly(): ReactNode {
  const { cup, stage, player = zeroAddress } = useVisit();
  const { time } = useArena();
  const seal = useOwnSeals()(cup, player);
  const isOwnBots = cup.format === "own-bots";
  const bots = useGarage(player, isOwnBots).data?.bots;
  if (!seal) return null;

  function actionWith({ secret, lineup }: OwnSeal): Action | string {
    // Only a block can tell that entries have closed. This device's clock may be ahead.
    if (time < cup.closesAt && cup.entries.length < cup.places) return "Waiting for the block that closes entries…";
    if (isOwnBots && !bots) return "Checking that its bots are still yours…";
    if (goneFrom(lineup, bots ?? []).length > 0)
      return "One of its bots is no longer yours, so opening it now would put it out.";
    return openOwn({ ...cup, seenAt: time }, secret);
  }

  return (
    <>
      <ActionButton tone="primary" action={actionWith(seal)}>
        Open my entry now
      </ActionButton>
      <small>
        {isLastCall(stage)
          ? "It has not been opened yet, and the time for that is running."
          : `It is optional, and skips the wait once ${isChallenge(cup) ? "both" : "all"} have done it.`}{" "}
        Everyone then sees your lineup, but nobody can change theirs any more.
      </small>
    </>
  );
}

function SealedEntry({ league }: { readonly league: League }): ReactNode {
  const { cup, stage, rights, player } = useVisit();
  const seal = useOwnSeals()(cup, player);
  const [isChanging, setChanging] = useState(false);
  const isOpenDesign = cup.format === "open-design";

  function change(): void {
    if (seal) {
      const { squad, tactics } = seal.lineup;
      const [builds, bots] = [squad.map(({ modules }) => modules), squad.flatMap(({ id }) => id ?? [])];
      changeDraft(league, isOpenDesign ? { builds, tactics } : { bots, tactics });
    }
    setChanging(true);
  }

  if (isChanging && rights.change) return <EntryForm league={league} onKeep={() => setChanging(false)} />;
  return (
    <Panel title="Your entry" aside={<Badge tone="good">{seal ? "Sealed: only you see this" : "Sealed"}</Badge>}>
      {seal && isOpenDesign && <Lineup league={league} lineup={seal.lineup} />}
      {seal && !isOpenDesign && <SealedBots league={league} lineup={seal.lineup} />}
      {!seal && (
        <Note>
          <strong>It was sealed elsewhere.</strong> This browser cannot show it or open it early.{" "}
          {isLastCall(stage) ? "If nobody else does, open it where you sealed it." : "It still opens by itself."}
        </Note>
      )}
      {player && rights.change && (
        <Row>
          <Button size="small" onClick={change}>
            Change my entry
          </Button>
          <Leave player={player} />
        </Row>
      )}
    </Panel>
  );
}

/** The player's own entry, for as long as there is something to do or to explain about it. */
export function OwnEntry({ league, entry }: { readonly league: League; readonly entry: CupEntry }): ReactNode {
  const { cup, rights, stage } = useVisit();
  if (entry.state === "sealed" && (rights.change || rights.openOwn))
    return <SealedEntry key={entry.seal} league={league} />;
  const fault = whyOut(cup, stage, entry);
  if (!fault) return null;
  const stake =
    cup.stake > 0n ? `Your stake of ${ether(cup.stake)} ${fateOfStake(cup, stage)}` : "You had no stake to lose.";
  return (
    <Note tone="bad">
      <strong>Your entry is out.</strong> {fault} {stake} The unspent part of its fee goes back to whoever paid it.
    </Note>
  );
}
