import type { ReactNode } from "react";
import type { Address } from "viem";
import { Link } from "wouter";
import { useGarage } from "../chain/bots.ts";
import { Loaded } from "../chain/states.tsx";
import { Shop, ShopLink } from "../collection/Shop.tsx";
import { MyBattles } from "../results/MyBattles.tsx";
import { Credit } from "../transactions/Credit.tsx";
import { ButtonLink } from "../ui/Button.tsx";
import { counted } from "../ui/format.ts";
import { Columns, Panel, Screen, Stack } from "../ui/layout.tsx";
import { Empty } from "../ui/states.tsx";
import { NeedsPlayer } from "../wallet/NeedsPlayer.tsx";
import { BotShelf } from "./BotShelf.tsx";
import { OldArena } from "./OldArena.tsx";

function Garage({ player }: { readonly player: Address }): ReactNode {
  return (
    <Loaded query={useGarage(player)} doing="Rolling up the door">
      {({ bots }) => (
        <>
          <Credit player={player} />
          <OldArena player={player} />
          <Columns>
            <Panel
              title="Your bots"
              aside={
                <small>
                  {counted(bots.length, "bot")} · <Link href={`/players/${player}`}>Your record</Link>
                </small>
              }
            >
              {bots.length > 0 && <ShopLink />}
              {bots.length > 0 ? (
                <BotShelf bots={bots} />
              ) : (
                <Empty title="Nothing but oil stains">Buy a starter, and it will be waiting here.</Empty>
              )}
            </Panel>
            <Stack>
              <Shop />
              <MyBattles player={player} />
            </Stack>
          </Columns>
        </>
      )}
    </Loaded>
  );
}

export default function GarageScreen(): ReactNode {
  return (
    <Screen title="Garage" actions={<ButtonLink href="/fight">Go and fight</ButtonLink>}>
      <NeedsPlayer to="see your bots">{(player) => <Garage player={player} />}</NeedsPlayer>
    </Screen>
  );
}
