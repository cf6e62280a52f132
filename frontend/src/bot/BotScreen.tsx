import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Bot } from "#client";
import { ARMOR, groupOf, heatAt, lookup, MAX_HEAT, powerOf, weightOf } from "#rules";
import { idAmong } from "../app/ids.ts";
import { Missing } from "../app/Missing.tsx";
import { Answered } from "../chain/Answered.tsx";
import { useArena, useNow } from "../chain/arena.ts";
import { useBots } from "../chain/bots.ts";
import { BotStatus } from "../garage/BotStatus.tsx";
import { BattleList } from "../history/BattleList.tsx";
import { useIndexed } from "../history/queries.ts";
import { useSite } from "../site/site.ts";
import { BotPicture } from "../ui/BotPicture.tsx";
import { ButtonLink } from "../ui/Button.tsx";
import { Facts } from "../ui/Facts.tsx";
import { ago, signed } from "../ui/format.ts";
import { Row, Stack } from "../ui/layout.tsx";
import { Panel } from "../ui/Panel.tsx";
import { Screen } from "../ui/Screen.tsx";
import { usePlayer } from "../wallet/player.ts";
import { PlayerName } from "../wallet/PlayerName.tsx";
import styles from "./BotScreen.module.css";
import { LeagueStats } from "./LeagueStats.tsx";
import { Modules } from "./Modules.tsx";
import { OwnerActions } from "./OwnerActions.tsx";

function Profile({ bot }: { readonly bot: Bot }): ReactNode {
  const { id, generation, owner, bornAt, wins, losses } = bot;
  const { parameters } = useSite().deployment;
  const now = useNow();
  const mine = usePlayer() === owner;
  const indexed = useIndexed(["bot", id], (api) => api.bot(id));
  const ranked = useIndexed(["bot rank", id], (api) => api.botRank(id));
  const lead = (
    <>
      Generation {generation} · born {ago(now - bornAt)}{" "}
      {indexed?.bornIn && (
        <>
          in <Link href={`/battles/${indexed.bornIn}`}>battle {indexed.bornIn}</Link>{" "}
        </>
      )}
      · owner:&nbsp;
      <PlayerName address={owner} />
    </>
  );
  const actions = (
    <Row>
      <ButtonLink href={`/lab?bot=${id}`}>Try in the Lab</ButtonLink>
      {mine && (
        <ButtonLink href={`/fight?bot=${id}`} tone="primary">
          Fight
        </ButtonLink>
      )}
    </Row>
  );
  return (
    <Screen title={`Bot #${id}`} lead={lead} actions={actions}>
      <div className={styles.layout}>
        <Stack>
          <div className={styles.portrait}>
            <BotPicture traits={bot} described />
          </div>
          <Panel title="Condition" aside={<BotStatus bot={bot} />}>
            <Facts
              facts={{
                Power: powerOf(generation),
                Armor: ARMOR,
                Heat: `${heatAt(bot, now, parameters)} / ${MAX_HEAT}`,
                "Won–lost": `${wins}–${losses}`,
                Group: signed(groupOf([weightOf(bot)])),
                Rank: ranked?.rank ?? "–",
              }}
            />
            <small>Each battle adds heat, and a hotter bot cools down for longer. Rest takes it off again.</small>
            {mine && <OwnerActions bot={bot} />}
          </Panel>
        </Stack>
        <Modules traits={bot} />
      </div>
      <div className={styles.leagues}>
        <LeagueStats traits={bot} tallies={indexed?.leagues} />
      </div>
      <Panel title="History">
        <BattleList query={{ bot: id, limit: 10 }} />
      </Panel>
    </Screen>
  );
}

function KnownBot({ id }: { readonly id: number }): ReactNode {
  return (
    <Answered query={useBots([id])} doing="Fetching the bot">
      {(bots) => <Profile bot={lookup(bots, 0, "bot")} />}
    </Answered>
  );
}

export default function BotScreen({ params }: { readonly params: { id: string } }): ReactNode {
  const id = idAmong(params.id, useArena().botCount);
  return id ? <KnownBot id={id} /> : <Missing what="bot" />;
}
