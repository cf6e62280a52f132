import { type ReactNode, useEffect, useMemo } from "react";
import { type Address, zeroAddress } from "viem";
import {
  cupLinkOf,
  type CupRights,
  cupRightsOf,
  type CupStage,
  cupStageOf,
  entryIndexOf,
  fightsOf,
  type SeenCup,
} from "#client";
import { type League, leagueByRules } from "#rules";
import { useArena, useNow } from "../chain/arena.ts";
import { Misread } from "../chain/Misread.tsx";
import { idAmong, Loaded, Missing } from "../chain/states.tsx";
import { LARGEST_ID } from "../odds/links.ts";
import { useChoices, wholeNumber } from "../site/choices.ts";
import { SITE_URL, useSite } from "../site/site.ts";
import { Button, ButtonLink } from "../ui/Button.tsx";
import { shortAddress } from "../ui/format.ts";
import { bringToTop, Columns, Row, Screen, Stack } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import { Share } from "../ui/Share.tsx";
import { NeedsPlayer } from "../wallet/NeedsPlayer.tsx";
import { NotifySwitch } from "../wallet/NotifySwitch.tsx";
import { PlayerName, usePlayer } from "../wallet/player.tsx";
import { Bracket } from "./Bracket.tsx";
import { builderTitle, PAUSED } from "./Builder.tsx";
import { ENTRY_FORM_ID, EntryForm, Invitation, KeyForm } from "./Entering.tsx";
import { Entrants, Terms } from "./Entrants.tsx";
import { Check, Fight } from "./Fight.tsx";
import {
  keepOwnCup,
  type LinkState,
  markHeard,
  markWatched,
  useHidesChampion,
  useLinkSecret,
  useWatched,
} from "./memory.ts";
import { CallOff, Cancel, CupCredit, Payouts } from "./Money.tsx";
import { newsOf } from "./news.ts";
import { AddToCalendar, HostAgain, Rematch } from "./NextMove.tsx";
import { OpenEarly, OwnEntry } from "./OwnEntry.tsx";
import { Poster } from "./Poster.tsx";
import { takesPart, useCup } from "./reads.ts";
import { nextFightOf, roundsOf } from "./rounds.ts";
import { isChallenge, leagueNameOf, nounOf, numberOfCup, titleOfCup } from "./words.ts";
import { Work } from "./Work.tsx";

/** A cup as one reader finds it. */
interface Visit {
  readonly cup: SeenCup;
  /** Missing if this page does not know the cup's rules. */
  readonly league: League | undefined;
  readonly stage: CupStage;
  readonly player: Address | undefined;
  readonly rights: CupRights;
  readonly link: LinkState;
  readonly mayEnter: boolean;
}

function useVisit(cup: SeenCup): Visit {
  const { deployment } = useSite();
  const now = useNow();
  const player = usePlayer();
  const stage = cupStageOf(deployment, cup, now);
  const rights = cupRightsOf(deployment, cup, player ?? zeroAddress, now);
  const link = useLinkSecret(cup, stage.name === "entering");
  const mayEnter = !rights.barred && (!cup.linkKey || !!link.secret || cup.host === player);

  const own = player && takesPart(cup, player) ? player : undefined;
  useEffect(() => own && keepOwnCup(own, cup.id), [own, cup.id]);
  const news = player && newsOf(deployment, cup, player, now)?.key;
  useEffect(() => void (news && markHeard(news)), [news]);
  return { cup, league: leagueByRules(cup.rules), stage, player, rights, link, mayEnter };
}

/** The reader's own part: the way in, their entry, or why they are not in. */
function Part({ cup, league, stage, player, rights, link, mayEnter }: Visit): ReactNode {
  const { paused } = useArena();
  const entry = player && cup.entries[entryIndexOf(cup, player) ?? -1];
  if (!league) return null;
  if (entry) return <OwnEntry {...{ cup, league, stage, rights, player, entry }} />;
  if (mayEnter) {
    return (
      <>
        {paused && <Note tone="warning">{PAUSED}</Note>}
        <EntryForm cup={cup} league={league} linkSecret={link.secret} />
      </>
    );
  }
  if (!rights.barred) return <KeyForm cup={cup} isWrong={link.isWrong} isHost={false} />;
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

interface MovesProps {
  readonly visit: Visit;
  readonly isWatching: boolean;
  readonly onWatch: (fight: number) => void;
}

function Moves({ visit, isWatching, onWatch }: MovesProps): ReactNode {
  const { cup, league, stage, player, rights, mayEnter } = visit;
  const watched = useWatched()(cup);
  const hidesChampion = useHidesChampion()(cup);
  const next = nextFightOf(cup, watched);
  const isEntered = player && entryIndexOf(cup, player) !== undefined;
  const rival = isEntered && isChallenge(cup) && cup.entries.find(({ entrant }) => entrant !== player)?.entrant;
  const hasEnded = !hidesChampion && (!!cup.champion || !!stage.calledOff);
  return (
    <Row>
      {mayEnter && league && (
        <Button
          tone={cup.host === player ? "plain" : "primary"}
          size={cup.host === player ? "small" : "large"}
          onClick={() => bringToTop(document.getElementById(ENTRY_FORM_ID))}
        >
          {builderTitle(cup.format, league)}
        </Button>
      )}
      {next !== undefined && league && !hasEnded && (
        <Button tone="primary" size="large" onClick={() => onWatch(next)}>
          {isChallenge(cup) ? "Watch the fight" : next === 0 ? "Watch the cup" : "Watch on"}
        </Button>
      )}
      {hidesChampion && (
        <Button size="small" onClick={() => markWatched(cup, [...cup.verdicts.keys()])}>
          Just tell me
        </Button>
      )}
      {hasEnded && (rival ? <Rematch cup={cup} player={player} rival={rival} /> : <HostAgain cup={cup} />)}
      {hasEnded && !isWatching && isChallenge(cup) && cup.verdicts.length > 0 && (
        <Button onClick={() => onWatch(0)}>Watch the fight</Button>
      )}
      {(stage.name === "entering" || stage.name === "sealed") && !(mayEnter && isChallenge(cup)) && (
        <AddToCalendar cup={cup} />
      )}
      {player && takesPart(cup, player) && !cup.champion && !stage.calledOff && <NotifySwitch />}
      {rights.cancel && <Cancel cup={cup} />}
    </Row>
  );
}

function CupView({ cup }: { readonly cup: SeenCup }): ReactNode {
  const visit = useVisit(cup);
  const { league, stage, player, rights, link, mayEnter } = visit;
  const [choices, choose] = useChoices();
  const watched = useWatched()(cup);
  const hidesChampion = useHidesChampion()(cup);
  const fights = useMemo(() => fightsOf(cup).slice(0, cup.verdicts.length), [cup]);
  const rounds = useMemo(() => roundsOf(cup, watched), [cup, watched]);
  const fight = league && fights[(wholeNumber(choices.get("fight")) ?? 0) - 1];
  const watch = (index: number | undefined): void =>
    choose({ fight: index === undefined ? undefined : index + 1 }, { undoable: true });

  const isEntering = stage.name === "entering";
  const invites = isEntering && player && takesPart(cup, player);
  const lacksKey = !!cup.linkKey && !link.secret;
  const lead = (
    <>
      {cup.title.trim() && `${numberOfCup(cup)} · `}
      {leagueNameOf(cup)} · hosted by <PlayerName address={cup.host} picture={false} />
    </>
  );
  // A link with the key gives a place away, so its button must not pass for one that only shows the cup.
  const key = isEntering ? link.secret : undefined;
  const share = <Share url={cupLinkOf(SITE_URL, cup.id, key)} label={key ? "Invite" : "Share"} />;
  return (
    <Screen title={titleOfCup(cup)} lead={lead} actions={share}>
      <Misread of={{ fight }} />
      {fight && (
        <Fight
          key={fight.index}
          {...{ cup, league, fight }}
          round={rounds[fight.round]?.name ?? ""}
          isWatched={watched.includes(fight.index)}
          next={nextFightOf(cup, watched)}
          onWatch={watch}
        />
      )}
      {(!fight || (cup.champion && !hidesChampion)) && (
        <Poster cup={cup} stage={stage} hidesChampion={hidesChampion} isInvited={mayEnter}>
          {invites && !lacksKey && <Invitation cup={cup} secret={link.secret} />}
          {player && league && rights.openOwn && <OpenEarly cup={cup} league={league} stage={stage} player={player} />}
          <Moves visit={visit} isWatching={!!fight} onWatch={watch} />
        </Poster>
      )}
      {player && cup.endedAt !== undefined && !hidesChampion && <CupCredit player={player} />}
      <Check cup={cup} />
      {league && <Work cup={cup} stage={stage} />}
      <CallOff cup={cup} stage={stage} />
      {invites && lacksKey && cup.host === player && <KeyForm cup={cup} isWrong={link.isWrong} isHost />}
      {rounds.length > 0 && !isChallenge(cup) && (
        <Bracket cup={cup} rounds={rounds} current={fight?.index} onWatch={watch} />
      )}
      <Columns>
        <Stack>
          <Part {...visit} />
          <Entrants cup={cup} league={league} stage={stage} />
        </Stack>
        <Stack>
          {cup.endedAt !== undefined && !hidesChampion && <Payouts cup={cup} />}
          <Terms cup={cup} league={league} stage={stage} />
        </Stack>
      </Columns>
    </Screen>
  );
}

function KnownCup({ id }: { readonly id: number }): ReactNode {
  return (
    <Loaded query={useCup(id)} doing="Fetching the cup">
      {(cup) => (cup ? <CupView cup={cup} /> : <Missing what="cup" />)}
    </Loaded>
  );
}

/** All of it is read from the chain, so it works with the indexer down. */
export default function CupScreen({ params }: { readonly params: { id: string } }): ReactNode {
  const id = idAmong(params.id, LARGEST_ID);
  return id ? <KnownCup id={id} /> : <Missing what="cup" />;
}
