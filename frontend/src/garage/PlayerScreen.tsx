import type { ReactNode } from "react";
import { type Address, getAddress, isAddress } from "viem";
import { NotFound } from "../app/NotFound.tsx";
import { Answered } from "../chain/Answered.tsx";
import { useGarage } from "../chain/bots.ts";
import { BattleList } from "../history/BattleList.tsx";
import { Avatar } from "../ui/Avatar.tsx";
import { shortAddress } from "../ui/format.ts";
import { Columns } from "../ui/layout.tsx";
import { Panel } from "../ui/Panel.tsx";
import { Screen } from "../ui/Screen.tsx";
import { Empty } from "../ui/states.tsx";
import { usePlayer } from "../wallet/player.ts";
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
          <Answered query={useGarage(owner)} doing="Peeking in">
            {({ bots }) => (bots.length > 0 ? <BotShelf bots={bots} /> : <Empty title="This account has no bots" />)}
          </Answered>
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
