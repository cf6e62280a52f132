import type { ReactNode } from "react";
import type { Address } from "viem";
import { Link } from "wouter";
import type { Bot } from "#client";
import { useGarage } from "../chain/bots.ts";
import { Loaded } from "../chain/states.tsx";
import { Shop, ShopLink } from "../collection/Shop.tsx";
import { MyBattles, Unwatched } from "../results/MyBattles.tsx";
import { useSpoilers } from "../results/useOwnBattles.ts";
import { useSite } from "../site/site.ts";
import { Credit } from "../transactions/Credit.tsx";
import { ButtonLink } from "../ui/Button.tsx";
import { counted } from "../ui/format.ts";
import { Columns, Panel, Row, Screen, Stack } from "../ui/layout.tsx";
import { Empty } from "../ui/states.tsx";
import { NeedsPlayer } from "../wallet/NeedsPlayer.tsx";
import { usePlayer } from "../wallet/player.tsx";
import { BotShelf } from "./BotShelf.tsx";
import { NicknameButton } from "./Nickname.tsx";
import { OldArena } from "./OldArena.tsx";

function OwnBots({ player, all }: { readonly player: Address; readonly all: readonly Bot[] }): ReactNode {
  const { hidesBot } = useSpoilers();
  const bots = all.filter((bot) => !hidesBot(bot));
  const aside = (
    <small>
      {counted(bots.length, "bot")} · <Link href={`/players/${player}`}>Your record</Link>
    </small>
  );
  return (
    <Panel title="Your bots" aside={aside}>
      <Unwatched>Until then, the records that changed and any bot that you won stay out of sight.</Unwatched>
      {bots.length > 0 && <ShopLink />}
      {bots.length > 0 ? (
        <BotShelf owner={player} bots={bots} />
      ) : (
        <Empty title="Nothing but oil stains">Buy a starter, and it will be waiting here.</Empty>
      )}
    </Panel>
  );
}

function Garage({ player }: { readonly player: Address }): ReactNode {
  const { predecessor } = useSite().deployment;
  return (
    <Loaded query={useGarage(player)} doing="Rolling up the door">
      {({ bots }) => (
        <>
          <Credit player={player} />
          {predecessor && <OldArena player={player} />}
          <Columns>
            <OwnBots player={player} all={bots} />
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
  const player = usePlayer();
  const actions = (
    <Row>
      {player && <NicknameButton player={player} />}
      <ButtonLink href="/fight" size="small">
        Go and fight
      </ButtonLink>
    </Row>
  );
  return (
    <Screen title="Garage" actions={actions}>
      <NeedsPlayer to="see your bots">{(player) => <Garage player={player} />}</NeedsPlayer>
    </Screen>
  );
}
