import type { ReactNode } from "react";
import type { ApiBattle, BattleQuery, BattleState } from "#client";
import { usePaged } from "../site/indexer.ts";
import { Badge } from "../ui/messages.tsx";
import { BotPicture, Icon, Squad } from "../ui/pictures.tsx";
import { Empty } from "../ui/states.tsx";
import { usePlayer } from "../wallet/player.tsx";
import styles from "./BattleList.module.css";
import { BattleRow, BattleRows } from "./BattleRows.tsx";
import { PagedList } from "./PagedList.tsx";
import { useIsWatched } from "./useMyBattles.ts";

const BADGES: Record<BattleState, ReactNode> = {
  open: <Badge tone="warning">Under way</Badge>,
  settled: <Badge tone="good">Just in</Badge>,
  final: <Badge>Final</Badge>,
  overturned: <Badge tone="bad">Overturned</Badge>,
  voided: <Badge>Voided</Badge>,
};

function IndexedRow({ battle }: { readonly battle: ApiBattle }): ReactNode {
  const player = usePlayer();
  const isWatched = useIsWatched();
  // A player's own result stays hidden until they have watched it.
  const hidden = battle.result && battle.owners.some((owner) => owner === player) && !isWatched(battle);
  const result = hidden ? null : battle.result;
  return (
    <BattleRow battle={battle} badge={hidden ? <Badge tone="warning">Watch it</Badge> : BADGES[battle.state]}>
      <span className={styles.fighters}>
        {battle.inputs.entrants.map(({ squad }) => (
          <span key={squad[0].id} data-won={result ? result.champion === squad[0].id : undefined}>
            <Squad squad={squad} size={46} />#{squad[0].id}
            {result?.champion === squad[0].id && (
              <>
                <Icon name="crown" />
                <span className="visually-hidden"> won</span>
              </>
            )}{" "}
          </span>
        ))}
        <span className={styles.reward}>
          {result ? <BotPicture traits={result.rewardTraits} size={46} /> : <b aria-hidden>?</b>}
          Reward
        </span>
      </span>
    </BattleRow>
  );
}

interface BattleListProps {
  readonly query: BattleQuery;
  readonly brief?: boolean;
  readonly fallback?: ReactNode;
}

export function BattleList({ query, ...options }: BattleListProps): ReactNode {
  const paged = usePaged(["battles", query], (api, cursor) => api.battles({ ...query, cursor }));
  return (
    <PagedList
      paged={paged}
      empty={<Empty title="No battles yet">Each one will be here, with its replay.</Empty>}
      {...options}
    >
      {(battles) => (
        <BattleRows>
          {battles.map((battle) => (
            <IndexedRow key={battle.id} battle={battle} />
          ))}
        </BattleRows>
      )}
    </PagedList>
  );
}
