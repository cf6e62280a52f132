import type { ReactNode } from "react";
import type { Address } from "viem";
import { Link, useLocation } from "wouter";
import { useArena } from "../chain/arena.ts";
import { useNotification } from "../site/notifications.ts";
import { Toast } from "../ui/messages.tsx";
import { announced, mark, useIsMarked } from "./marks.ts";
import { battlesOf } from "./MyBattles.tsx";
import { useOwnBattles } from "./useOwnBattles.ts";

/** Tells a player of the results that they have not watched, without giving them away. */
export function Announcer({ player }: { readonly player: Address }): ReactNode {
  const { leagues } = useArena();
  const [path] = useLocation();
  const isAnnounced = useIsMarked(announced);
  const { unwatched, isCut } = useOwnBattles();
  const news = unwatched.filter((battle) => !isAnnounced(battle));
  const [newest, ...others] = news;
  const voided = newest?.status === "voided";
  const title = voided ? "Your battle was called off" : "Your result is in!";
  const which =
    newest && `Battle ${newest.id}, in ${leagues[newest.league]?.name}${newest.echo ? " against echoes" : ""}`;
  const more = `${others.length}${isCut ? "+" : ""} more`;

  // Tabs may know of different old results, but agree on the one that came last.
  const last = news.toSorted((a, b) => (b.result?.settledAt ?? b.startedAt) - (a.result?.settledAt ?? a.startedAt))[0];
  useNotification(
    newest &&
      last && {
        key: `result ${player} ${last.id} ${last.startedAt}`,
        topic: "result",
        title,
        body: `${which}${others.length > 0 ? `, and ${more}` : ""}.`,
        path: `/battles/${newest.id}`,
      },
  );
  if (!newest || news.some(({ id }) => path === `/battles/${id}`)) return null;

  const dismiss = (): void => mark(announced, news);
  const watch = { href: `/battles/${newest.id}`, label: voided ? "See why" : "Watch" };
  return (
    <Toast title={title} tone="warning" onDismiss={dismiss} link={watch}>
      {which}
      {others.length > 0 && (
        <>
          , and{" "}
          <Link href={battlesOf(player)} onClick={dismiss}>
            {more}
          </Link>
        </>
      )}
      .
    </Toast>
  );
}
