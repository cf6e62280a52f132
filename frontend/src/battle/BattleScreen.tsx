import { type ReactNode, useEffect, useState } from "react";
import { type Battle, resolvableAt, timeOfRound, voidableAt } from "#client";
import { type BattleInputs, lookup } from "#rules";
import { type ArenaLeague, useArena, useNow } from "../chain/arena.ts";
import { useBots } from "../chain/bots.ts";
import { idAmong, Loaded, Missing } from "../chain/states.tsx";
import { markWatched } from "../results/watched.ts";
import { useIndexed } from "../site/indexer.ts";
import { useSite } from "../site/site.ts";
import { ActionButton } from "../transactions/ActionButton.tsx";
import { resolve, voidBattle } from "../transactions/actions.ts";
import { Credit } from "../transactions/Credit.tsx";
import { Button } from "../ui/Button.tsx";
import { ago, duration } from "../ui/format.ts";
import { Screen } from "../ui/layout.tsx";
import { Badge, Note } from "../ui/messages.tsx";
import { usePlayer } from "../wallet/player.tsx";
import { Check } from "./Check.tsx";
import { Fighters } from "./Fighters.tsx";
import { Outcome } from "./Outcome.tsx";
import { useBattle, useInputs } from "./useBattle.ts";

/** What an open battle waits for, and what anyone can do once it has waited too long. */
function Waiting({ battle }: { readonly battle: Battle }): ReactNode {
  const { deployment } = useSite();
  const now = useNow();
  const untilRound = timeOfRound(deployment.drand, battle.round) - now;
  const untilResolve = resolvableAt(battle, deployment.parameters) - now;

  if (untilRound > 0) {
    return (
      <Note tone="warning">
        <strong>The dice roll in {duration(untilRound)}.</strong> Nobody can know the result before drand publishes
        round {battle.round}.
      </Note>
    );
  }
  if (untilResolve > 0) {
    return (
      <Note tone="warning">
        <strong>The fight is on.</strong> A keeper will record the result. If none comes, anyone can resolve the battle
        in {duration(untilResolve)}.
      </Note>
    );
  }
  return (
    <>
      <Note
        tone="warning"
        action={
          <ActionButton tone="primary" action={resolve(deployment, battle)}>
            Resolve
          </ActionButton>
        }
      >
        <strong>No keeper came.</strong> Have the Referee decide the battle on-chain, and earn part of a keeper's pay.
      </Note>
      {now >= voidableAt(battle) && (
        <Note
          action={
            <ActionButton tone="danger" action={voidBattle(deployment, battle)}>
              Void
            </ActionButton>
          }
        >
          <strong>Is the beacon gone?</strong> This battle has been open so long that anyone may call it off. The bots
          are then freed, and the fees refunded.
        </Note>
      )}
    </>
  );
}

function Voided({ battle: { id, startedAt } }: { readonly battle: Battle }): ReactNode {
  useEffect(() => markWatched([{ id, startedAt }]), [id, startedAt]);
  return (
    <Note>
      <strong>This battle was called off.</strong> It never got a result. The bots are free, and each player can claim
      the fee back.
    </Note>
  );
}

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

interface BattleBodyProps {
  readonly battle: Battle;
  readonly listing: ArenaLeague;
  readonly inputs: BattleInputs;
  /** Where the inputs came from. Only the chain's can verify a result. */
  readonly source: "chain" | "indexer";
}

function BattleBody({ battle, listing, inputs, source }: BattleBodyProps): ReactNode {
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
        <BattleBody battle={battle} listing={listing} inputs={copy} source="indexer" />
      ) : (
        <Loaded query={inputs} doing="Finding the fighters">
          {(data) => <BattleBody battle={battle} listing={listing} inputs={data} source="chain" />}
        </Loaded>
      )}
    </Screen>
  );
}

function KnownBattle({ id }: { readonly id: number }): ReactNode {
  return (
    <Loaded query={useBattle(id)} doing="Fetching the battle">
      {(battle) => <BattleView battle={battle} />}
    </Loaded>
  );
}

export default function BattleScreen({ params }: { readonly params: { id: string } }): ReactNode {
  const id = idAmong(params.id, useArena().battleCount);
  return id ? <KnownBattle id={id} /> : <Missing what="battle" />;
}
