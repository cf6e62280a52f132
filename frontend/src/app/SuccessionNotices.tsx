import type { ReactNode } from "react";
import type { Address } from "viem";
import { useLocation } from "wouter";
import { useArena } from "../chain/arena.ts";
import { useCountLeftBehind } from "../chain/succession.ts";
import { useSuccessor } from "../chain/successor.ts";
import { useSite } from "../site/site.ts";
import { ButtonLink, SiteLink } from "../ui/Button.tsx";
import { counted } from "../ui/format.ts";
import { Note } from "../ui/messages.tsx";
import { usePlayer } from "../wallet/player.tsx";

/** Anybody can deploy a successor, so the chain's word gives no link. Only the operator's does. */
function NewArenaNotice(): ReactNode {
  const { sites } = useSite();
  const { paused } = useArena();
  const successor = useSuccessor();
  if (!successor && !sites.successor) return null;
  const onward = sites.successor && (
    <SiteLink href={`${sites.successor}/garage`} tone="primary" size="small">
      Go to the new arena
    </SiteLink>
  );
  return (
    <Note tone="warning" action={onward}>
      <strong>{paused ? "This arena is paused, and has a successor." : "This arena has a successor."}</strong>{" "}
      {sites.successor ? (
        "Your bots can move there, with their records."
      ) : (
        <>
          Bots have moved to the arena at <code>{successor}</code>. Ask this one's operator for its site.
        </>
      )}
      {paused && " Here you can still leave the queue, dispute, claim your ether and watch every battle."}
    </Note>
  );
}

function OldArenaNotice({ player }: { readonly player: Address }): ReactNode {
  const count = useCountLeftBehind(player);
  const [path] = useLocation();
  if (!count || path === "/garage") return null;
  const onward = (
    <ButtonLink href="/garage" size="small">
      Bring them over
    </ButtonLink>
  );
  return (
    <Note tone="good" action={onward}>
      {`Welcome back. You have ${counted(count, "bot")} waiting in the old arena.`}
    </Note>
  );
}

export default function SuccessionNotices(): ReactNode {
  const { predecessor } = useSite().deployment;
  const player = usePlayer();
  return (
    <>
      <NewArenaNotice />
      {predecessor && player && <OldArenaNotice player={player} />}
    </>
  );
}
