import type { ReactNode } from "react";
import type { Address } from "viem";
import { Answered } from "../chain/Answered.tsx";
import { useGarage } from "../chain/bots.ts";
import { MyBattles } from "../results/MyBattles.tsx";
import { ButtonLink } from "../ui/Button.tsx";
import { counted } from "../ui/format.ts";
import { Columns, Stack } from "../ui/layout.tsx";
import { Panel } from "../ui/Panel.tsx";
import { Screen } from "../ui/Screen.tsx";
import { Empty } from "../ui/states.tsx";
import { NeedsPlayer } from "../wallet/NeedsPlayer.tsx";
import { BotShelf } from "./BotShelf.tsx";
import { Credit } from "./Credit.tsx";
import { Shop } from "./Shop.tsx";

function Garage({ player }: { readonly player: Address }): ReactNode {
  return (
    <Answered query={useGarage(player)} doing="Rolling up the door">
      {({ bots }) => (
        <>
          <Credit player={player} />
          <Columns>
            <Panel title="Your bots" aside={<small>{counted(bots.length, "bot")}</small>}>
              {bots.length > 0 ? (
                <BotShelf bots={bots} />
              ) : (
                <Empty title="Nothing but oil stains">Buy a starter, and it will be waiting here.</Empty>
              )}
            </Panel>
            <Stack>
              <Shop owned={bots.length} />
              <MyBattles player={player} />
            </Stack>
          </Columns>
        </>
      )}
    </Answered>
  );
}

export default function GarageScreen(): ReactNode {
  return (
    <Screen title="Garage" actions={<ButtonLink href="/fight">Go and fight</ButtonLink>}>
      <NeedsPlayer to="see your bots">{(player) => <Garage player={player} />}</NeedsPlayer>
    </Screen>
  );
}
