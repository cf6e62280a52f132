// The buttons of a cup's poster.
import type { ReactNode } from "react";
import { type Address, formatEther } from "viem";
import { accessOf, type Cup, cupLinkOf, cupStageOf } from "#client";
import { TaskButton } from "../chain/TaskButton.tsx";
import { SITE_URL } from "../site/site.ts";
import { Button, ButtonLink } from "../ui/Button.tsx";
import { bringToTop, Row } from "../ui/layout.tsx";
import { NotifySwitch } from "../wallet/NotifySwitch.tsx";
import { usePlayerName } from "../wallet/player.tsx";
import { builderTitle } from "./Builder.tsx";
import { ENTRY_FORM_ID } from "./Entering.tsx";
import { markWatched } from "./memory.ts";
import { Cancel } from "./Money.tsx";
import { useFollowedCups } from "./reads.ts";
import { nextFightOf } from "./rounds.ts";
import { takesPart } from "./status.ts";
import { useVisit } from "./visit.ts";
import { isChallenge } from "./words.ts";

function AddToCalendar(): ReactNode {
  const { deployment, cup } = useVisit();
  async function download(): Promise<void> {
    const { calendarOf } = await import("./calendar.ts");
    const text = calendarOf(deployment, cup, cupLinkOf(SITE_URL, cup.id));
    const href = `data:text/calendar;charset=utf-8,${encodeURIComponent(text)}`;
    Object.assign(document.createElement("a"), { href, download: `botarena-cup-${cup.id}.ics` }).click();
  }
  const failure = "The calendar's file could not be made. Check your connection, and reload.";
  return (
    <TaskButton size="small" task={download} failure={failure}>
      Add to calendar
    </TaskButton>
  );
}

/** The host's form, filled in with a cup's terms. A prize was its host's gift, so that is not repeated. */
function againLink(form: "challenge" | "new", cup: Cup, more: Record<string, string>): string {
  const stake: Record<string, string> = cup.stake > 0n ? { stake: formatEther(cup.stake) } : {};
  const choices = { league: cup.rules, format: cup.format, generation: String(cup.generation), ...stake, ...more };
  return `/cups/${form}?${new URLSearchParams(choices)}`;
}

/** A new challenge for these two alone, which needs no link. If either has already made one, it leads there. */
function Rematch({ player, rival }: { readonly player: Address; readonly rival: Address }): ReactNode {
  const { deployment, cup, now } = useVisit();
  const name = usePlayerName(rival);
  const pair = [player, rival];
  const waiting = useFollowedCups(player).find(
    (other) =>
      other.id > cup.id &&
      other.guests.length === 2 &&
      pair.includes(other.host) &&
      pair.every((one) => other.guests.includes(one)) &&
      cupStageOf(deployment, other, now).name === "entering",
  );
  const href = waiting
    ? `/cups/${waiting.id}`
    : againLink("challenge", cup, { who: "guests", guests: rival, title: "Rematch" });
  return (
    <ButtonLink tone="primary" size={waiting ? "medium" : "large"} href={href}>
      {!waiting ? "Rematch" : waiting.host === player ? "Go to the rematch" : `${name} wants a rematch`}
    </ButtonLink>
  );
}

function HostAgain(): ReactNode {
  const { cup } = useVisit();
  if (isChallenge(cup)) return <ButtonLink href={againLink("challenge", cup, {})}>Challenge a friend</ButtonLink>;
  const terms = { who: accessOf(cup), guests: cup.guests.join(" "), places: String(cup.places) };
  return <ButtonLink href={againLink("new", cup, terms)}>Host one like it</ButtonLink>;
}

export function Moves(): ReactNode {
  const { cup, league, stage, player, entry, rights, mayEnter, watched, hidesChampion, fight, watch } = useVisit();
  const next = nextFightOf(cup, watched);
  const rival = entry && isChallenge(cup) && cup.entries.find(({ entrant }) => entrant !== player)?.entrant;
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
        <Button tone="primary" size="large" onClick={() => watch(next)}>
          {isChallenge(cup) ? "Watch the fight" : next === 0 ? "Watch the cup" : "Watch on"}
        </Button>
      )}
      {hidesChampion && (
        <Button size="small" onClick={() => markWatched(cup, [...cup.verdicts.keys()])}>
          Just tell me
        </Button>
      )}
      {hasEnded && (player && rival ? <Rematch player={player} rival={rival} /> : <HostAgain />)}
      {hasEnded && !fight && isChallenge(cup) && cup.verdicts.length > 0 && (
        <Button onClick={() => watch(0)}>Watch the fight</Button>
      )}
      {(stage.name === "entering" || stage.name === "sealed") && !(mayEnter && isChallenge(cup)) && <AddToCalendar />}
      {takesPart(cup, player) && !cup.champion && !stage.calledOff && <NotifySwitch />}
      {rights.cancel && <Cancel />}
    </Row>
  );
}
