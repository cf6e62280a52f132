import { type ReactNode, useState } from "react";
import type { Battle } from "#client";
import { type BattleInputs, lookup } from "#rules";
import { idAmong } from "../app/ids.ts";
import { Missing } from "../app/Missing.tsx";
import { Answered } from "../chain/Answered.tsx";
import { type ArenaLeague, useArena, useNow } from "../chain/arena.ts";
import { useBots } from "../chain/bots.ts";
import { Credit } from "../garage/Credit.tsx";
import { useIndexed } from "../history/queries.ts";
import { Badge } from "../ui/Badge.tsx";
import { Button } from "../ui/Button.tsx";
import { ago } from "../ui/format.ts";
import { Note } from "../ui/Note.tsx";
import { Screen } from "../ui/Screen.tsx";
import { usePlayer } from "../wallet/player.ts";
import { Check } from "./Check.tsx";
import { Fighters } from "./Fighters.tsx";
import { Outcome } from "./Outcome.tsx";
import { useBattle, useInputs } from "./useBattle.ts";
import { Voided } from "./Voided.tsx";
import { Waiting } from "./Waiting.tsx";

function CopyLink(): ReactNode {
  const [copied, setCopied] = useState(false);
  // Browsers keep the clipboard from pages that are not served securely.
  if (!isSecureContext) return null;
  const copy = (): void =>
    void navigator.clipboard.writeText(location.href).then(
      () => setCopied(true),
      () => setCopied(false),
    );
  return (
    <Button size="small" aria-live="polite" onClick={copy}>
      {copied ? "Copied" : "Copy link"}
    </Button>
  );
}

interface RingProps {
  readonly battle: Battle;
  readonly listing: ArenaLeague;
  readonly inputs: BattleInputs;
  /** Where the inputs came from. Only the chain's can verify a result. */
  readonly source: "chain" | "indexer";
}

function Ring({ battle, listing, inputs, source }: RingProps): ReactNode {
  const { result, seed } = battle;
  if (!result || !seed) {
    return (
      <>
        {battle.status === "voided" ? <Voided battle={battle} /> : <Waiting battle={battle} />}
        <Fighters battleId={battle.id} inputs={inputs} />
      </>
    );
  }
  const decided = { battle, result, listing, inputs, seed };
  return (
    <>
      {source === "chain" ? (
        <Check {...decided} />
      ) : (
        <Note tone="warning">
          <strong>Not verified.</strong> The chain's node gave no record of this battle's start, so the replay uses the
          indexer's copy.
        </Note>
      )}
      <Outcome {...decided} />
    </>
  );
}

function BattleView({ battle }: { readonly battle: Battle }): ReactNode {
  const listing = lookup(useArena().leagues, battle.league, "league");
  const now = useNow();
  const player = usePlayer();
  const inputs = useInputs(battle);
  const copy = useIndexed(["battle", battle.id], (api) => api.battle(battle.id))?.inputs;
  const mine = useBots(battle.tickets).data?.find(({ owner }) => owner === player);
  const lead = (
    <>
      {listing.name} · {ago(now - battle.startedAt)} {mine && <Badge tone="warning">You are #{mine.id}</Badge>}
    </>
  );
  return (
    <Screen title={`Battle ${battle.id}`} lead={lead} actions={<CopyLink />}>
      {player && <Credit player={player} />}
      {!listing.league && (
        <Note tone="warning">
          <strong>Not verified.</strong> This page does not know the code of this league's Referee, which may decide
          battles as it likes. Nothing here can be replayed or checked.
        </Note>
      )}
      {!inputs.data && inputs.errorUpdateCount > 0 && copy ? (
        <Ring battle={battle} listing={listing} inputs={copy} source="indexer" />
      ) : (
        <Answered query={inputs} doing="Finding the fighters">
          {(data) => <Ring battle={battle} listing={listing} inputs={data} source="chain" />}
        </Answered>
      )}
    </Screen>
  );
}

function KnownBattle({ id }: { readonly id: number }): ReactNode {
  return (
    <Answered query={useBattle(id)} doing="Fetching the battle">
      {(battle) => <BattleView battle={battle} />}
    </Answered>
  );
}

export default function BattleScreen({ params }: { readonly params: { id: string } }): ReactNode {
  const id = idAmong(params.id, useArena().battleCount);
  return id ? <KnownBattle id={id} /> : <Missing what="battle" />;
}
