import type { ReactNode } from "react";
import { type Address, getAddress, isAddress } from "viem";
import { useGarage } from "../chain/bots.ts";
import { Loaded, NotFound } from "../chain/states.tsx";
import { BattleList } from "../results/BattleList.tsx";
import { shortAddress } from "../ui/format.ts";
import { Columns, Panel, Screen } from "../ui/layout.tsx";
import { Avatar } from "../ui/pictures.tsx";
import { Empty } from "../ui/states.tsx";
import { usePlayer } from "../wallet/player.tsx";
import { BotShelf } from "./BotShelf.tsx";

function Player({ owner }: { readonly owner: Address }): ReactNode {
  return (
    <Screen
      title={usePlayer() === owner ? "Your garage" : "Rival's garage"}
      lead={<span title={owner}>{shortAddress(owner)}</span>}
      actions={<Avatar address={owner} size={64} />}
    >
      <Columns>
        <Panel title="Bots">
          <Loaded query={useGarage(owner)} doing="Peeking in">
            {({ bots }) => (bots.length > 0 ? <BotShelf bots={bots} /> : <Empty title="This account has no bots" />)}
          </Loaded>
        </Panel>
        <Panel title="Battles">
          <BattleList query={{ owner, limit: 5 }} />
        </Panel>
      </Columns>
    </Screen>
  );
}

export default function PlayerScreen({ params: { address } }: { readonly params: { address: string } }): ReactNode {
  return isAddress(address, { strict: false }) ? <Player owner={getAddress(address)} /> : <NotFound what="player" />;
}
