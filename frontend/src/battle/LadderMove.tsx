import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Address } from "viem";
import { seasonName } from "#client";
import { useNow } from "../chain/arena.ts";
import { Crest } from "../results/Crest.tsx";
import { describeMove, ladderLink } from "../results/ladder.ts";
import { api, HISTORY } from "../site/indexer.ts";
import { useSite } from "../site/site.ts";
import { ButtonLink } from "../ui/Button.tsx";
import { duration } from "../ui/format.ts";
import { Note } from "../ui/messages.tsx";
import type { Decided } from "./useBattle.ts";

/** What a battle did to one of its players' place. Until the result is final, it only says when that will be known. */
export function LadderMove({ player, battle, result }: Decided & { readonly player: Address }): ReactNode {
  const { pollMs } = useSite();
  const timeLeft = result.finalAt - useNow();
  const { data: moves } = useQuery({
    queryKey: [HISTORY, "moves", battle.id],
    queryFn: async () => (await api.moves(battle.id)) ?? null,
    // No event tells that a result has become final.
    refetchInterval: ({ state }) => timeLeft <= 0 && state.data?.items.length === 0 && pollMs,
  });
  if (!moves) return null;

  const move = moves.items.find(({ owner }) => owner === player);
  const gain = move ? move.after.rating - move.before.rating : 0;
  const link = <ButtonLink href={ladderLink(moves.league, moves.season)}>See the ladder</ButtonLink>;
  return (
    <Note
      tone={gain > 0 ? "good" : "plain"}
      picture={move?.after.tier && <Crest tier={move.after.tier} size={40} />}
      action={link}
    >
      <strong>{seasonName(moves.season)} ladder:</strong>{" "}
      {move
        ? describeMove(move)
        : timeLeft > 0
          ? `This result counts in ${duration(timeLeft)}${battle.status === "settled" ? ", when its dispute window closes" : ""}.`
          : "This result has not been counted yet."}
    </Note>
  );
}
