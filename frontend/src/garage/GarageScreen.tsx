import type { ReactNode } from "react";
import type { Address } from "viem";
import { Link } from "wouter";
import type { Bot } from "#client";
import { NeedsBots } from "../collection/ownBots.tsx";
import { Shop, ShopLink } from "../collection/Shop.tsx";
import { MyBattles } from "../results/MyBattles.tsx";
import { Unwatched } from "../results/Unwatched.tsx";
import { useSite } from "../site/site.ts";
import { Credit } from "../transactions/Credit.tsx";
import { ButtonLink } from "../ui/Button.tsx";
import { counted } from "../ui/format.ts";
import { Columns, Panel, Row, Screen, Stack } from "../ui/layout.tsx";
import { Empty } from "../ui/states.tsx";
import { usePlayer } from "../wallet/player.tsx";
import { BotShelf } from "./BotShelf.tsx";
import { NicknameButton } from "./Nickname.tsx";
import { OldArena } from "./OldArena.tsx";

interface GarageProps {
  readonly player: Address;
  readonly bots: readonly Bot[];
}

function OwnBots({ player, bots }: GarageProps): ReactNode {
  const aside = (
    <small>
      {counted(bots.length, "bot")} · <Link href={`/players/${player}`}>Your record</Link>
    </small>
  );
  return (
    <Panel title="Your bots" aside={aside}>
      <Unwatched remark="Until then, the records that changed and any bot that you won stay out of sight." />
      {bots.length > 0 && <ShopLink />}
      {bots.length > 0 ? (
        <BotShelf owner={player} bots={bots} />
      ) : (
        <Empty title="Nothing but oil stains">Buy a starter, and it will be waiting here.</Empty>
      )}
    </Panel>
  );
}

function Garage({ player, bots }: GarageProps): ReactNode {
  const { predecessor } = useSite().deployment;
  return (
    <>
      <Credit player={player} />
      {predecessor && <OldArena player={player} />}
      <Columns>
        <OwnBots player={player} bots={bots} />
        <Stack>
          <Shop />
          <MyBattles player={player} />
        </Stack>
      </Columns>
    </>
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
      <NeedsBots to="see your bots">{(bots, player) => <Garage player={player} bots={bots} />}</NeedsBots>
    </Screen>
  );
}
