import { type ReactNode, useEffect } from "react";
import { cupLinkOf, type SeenCup } from "#client";
import { useArena } from "../chain/arena.ts";
import { Linked } from "../chain/Linked.tsx";
import { Misread } from "../chain/Misread.tsx";
import { LARGEST_ID } from "../odds/links.ts";
import { SITE_URL } from "../site/site.ts";
import { ButtonLink } from "../ui/Button.tsx";
import { shortAddress } from "../ui/format.ts";
import { Columns, Screen, Stack } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import { Share } from "../ui/Share.tsx";
import { NeedsPlayer } from "../wallet/NeedsPlayer.tsx";
import { PlayerName } from "../wallet/player.tsx";
import { Bracket } from "./Bracket.tsx";
import { EntryForm, Invitation, KeyForm } from "./Entering.tsx";
import { Entrants, Terms } from "./Entrants.tsx";
import { Check, Fight } from "./Fight.tsx";
import { heardNews, ownCups } from "./memory.ts";
import { CallOff, CupCredit, Payouts } from "./Money.tsx";
import { newsOf } from "./news.ts";
import { Moves } from "./Moves.tsx";
import { OpenEarly, OwnEntry } from "./OwnEntry.tsx";
import { Poster } from "./Poster.tsx";
import { cupsWithIds } from "./reads.ts";
import { takesPart } from "./status.ts";
import { useVisit, useVisitOf, VisitContext } from "./visit.ts";
import { isChallenge, leagueNameOf, nounOf, numberOfCup, PAUSED, titleOfCup } from "./words.ts";
import { Work } from "./Work.tsx";

/** The reader's own part: the way in, their entry, or why they are not in. */
function Part(): ReactNode {
  const { cup, league, stage, player, entry, rights, mayEnter } = useVisit();
  const { paused } = useArena();
  if (!league) return null;
  if (entry) return <OwnEntry league={league} entry={entry} />;
  if (mayEnter) {
    return (
      <>
        {paused && <Note tone="warning">{PAUSED}</Note>}
        <EntryForm league={league} />
      </>
    );
  }
  if (!rights.barred) return <KeyForm />;
  const others = <ButtonLink href="/cups">Find another</ButtonLink>;
  if (rights.barred === "not-invited") {
    return (
      <NeedsPlayer to="see if you are invited">
        {(account) => (
          <Note tone="warning" action={others}>
            <strong>You are not invited.</strong> {shortAddress(account)} is not on the list of this {nounOf(cup)}. If
            another account of yours is, switch to it. You have paid nothing, and can watch.
          </Note>
        )}
      </NeedsPlayer>
    );
  }
  if (cup.host === player || cup.endedAt !== undefined || stage.calledOff) return null;
  return (
    <Note action={others}>
      <strong>{rights.barred === "full" ? `This ${nounOf(cup)} is full.` : "It is too late to enter."}</strong>{" "}
      {player ? "You are not in it, and have nothing at stake." : "If you are in it, sign in."} You can watch it here.
    </Note>
  );
}

function CupView({ cup }: { readonly cup: SeenCup }): ReactNode {
  const visit = useVisitOf(cup);
  const { leagues } = useArena();
  const { deployment, league, now, stage, player, rights, link, hidesChampion, fight } = visit;
  const own = takesPart(cup, player) ? player : undefined;
  useEffect(() => own && ownCups.add([own, cup.id]), [own, cup.id]);
  const news = player && newsOf(deployment, cup, player, now)?.key;
  useEffect(() => void (news && heardNews.add(news)), [news]);

  const isEntering = stage.name === "entering";
  const invites = isEntering && own;
  const isSettled = cup.endedAt !== undefined && !hidesChampion;
  const lacksKey = !!cup.linkKey && !link.secret;
  const lead = (
    <>
      {cup.title.trim() && `${numberOfCup(cup)} · `}
      {leagueNameOf(cup, leagues)} · hosted by <PlayerName address={cup.host} picture={false} />
    </>
  );
  // A link with the key gives a place away, so its button must not pass for one that only shows the cup.
  const key = isEntering ? link.secret : undefined;
  const share = <Share url={cupLinkOf(SITE_URL, cup.id, key)} label={key ? "Invite" : "Share"} />;
  return (
    <Screen title={titleOfCup(cup)} lead={lead} actions={share}>
      <VisitContext value={visit}>
        <Misread of={{ fight }} />
        {league && fight && <Fight key={fight.index} league={league} fight={fight} />}
        {(!fight || (cup.champion && !hidesChampion)) && (
          <Poster>
            {invites && !lacksKey && <Invitation />}
            {league && rights.openOwn && <OpenEarly />}
            {league && <Work />}
            <CallOff />
            <Moves />
          </Poster>
        )}
        {player && isSettled && <CupCredit player={player} />}
        <Check />
        {invites && lacksKey && cup.host === player && <KeyForm />}
        {cup.seed && !isChallenge(cup) && <Bracket />}
        <Columns>
          <Stack>
            <Part />
            <Entrants />
          </Stack>
          <Stack>
            {isSettled && <Payouts />}
            <Terms />
          </Stack>
        </Columns>
      </VisitContext>
    </Screen>
  );
}

/** All of it is read from the chain, so it works with the indexer down. */
export default function CupScreen({ params }: { readonly params: { id: string } }): ReactNode {
  return (
    <Linked what="cup" text={params.id} lastId={LARGEST_ID} readOf={cupsWithIds}>
      {(cup) => <CupView cup={cup} />}
    </Linked>
  );
}
