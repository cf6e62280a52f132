// The buttons of a cup's poster.
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { type Address, formatEther } from "viem";
import { type Cup, cupLinkOf, cupStageOf } from "#client";
import { useNow } from "../chain/arena.ts";
import { SITE_URL, useSite } from "../site/site.ts";
import { Button, ButtonLink } from "../ui/Button.tsx";
import { Note } from "../ui/messages.tsx";
import { usePlayerName } from "../wallet/player.tsx";
import { useFollowedCups } from "./reads.ts";

export function AddToCalendar({ cup }: { readonly cup: Cup }): ReactNode {
  const { deployment } = useSite();
  const { mutate, isError } = useMutation({
    async mutationFn() {
      const { calendarOf } = await import("./calendar.ts");
      const text = calendarOf(deployment, cup, cupLinkOf(SITE_URL, cup.id));
      const href = `data:text/calendar;charset=utf-8,${encodeURIComponent(text)}`;
      Object.assign(document.createElement("a"), { href, download: `botarena-cup-${cup.id}.ics` }).click();
    },
  });
  return (
    <>
      <Button size="small" onClick={() => mutate()}>
        Add to calendar
      </Button>
      {isError && <Note tone="bad">The calendar's file could not be made. Check your connection, and reload.</Note>}
    </>
  );
}

/** The host's form, filled in with a cup's terms. A prize was its host's gift, so that is not repeated. */
function againLink(form: "challenge" | "new", cup: Cup, more: Record<string, string>): string {
  const stake: Record<string, string> = cup.stake > 0n ? { stake: formatEther(cup.stake) } : {};
  const choices = { league: cup.rules, format: cup.format, generation: String(cup.generation), ...stake, ...more };
  return `/cups/${form}?${new URLSearchParams(choices)}`;
}

/** A new challenge for these two alone, which needs no link. If either has already made one, it leads there. */
export function Rematch({
  cup,
  player,
  rival,
}: {
  readonly cup: Cup;
  readonly player: Address;
  readonly rival: Address;
}): ReactNode {
  const { deployment } = useSite();
  const now = useNow();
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

export function HostAgain({ cup }: { readonly cup: Cup }): ReactNode {
  if (cup.places === 2) return <ButtonLink href={againLink("challenge", cup, {})}>Challenge a friend</ButtonLink>;
  const who =
    cup.guests.length > 0
      ? { who: "guests", guests: cup.guests.join(" ") }
      : { who: cup.linkKey ? "link" : "anyone", guests: "" };
  return <ButtonLink href={againLink("new", cup, { ...who, places: String(cup.places) })}>Host one like it</ButtonLink>;
}
