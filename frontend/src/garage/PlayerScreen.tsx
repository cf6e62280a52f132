import type { ReactNode } from "react";
import { type Address, zeroAddress } from "viem";
import { Link } from "wouter";
import { useGarage } from "../chain/bots.ts";
import { Loaded, NotFound } from "../chain/states.tsx";
import { useIsSuccessor } from "../chain/succession.ts";
import { CupsWon } from "../cups/CupsWon.tsx";
import { BattleList } from "../results/BattleList.tsx";
import { battlesOf } from "../results/MyBattles.tsx";
import { Unspoilt } from "../results/Unwatched.tsx";
import { useSpoilers } from "../results/useOwnBattles.ts";
import { accountIn } from "../site/choices.ts";
import { useIndexed } from "../site/indexer.ts";
import { Columns, Facts, Panel, Row, Screen } from "../ui/layout.tsx";
import { Avatar } from "../ui/pictures.tsx";
import { Share } from "../ui/Share.tsx";
import { Empty } from "../ui/states.tsx";
import { usePlayer, usePlayerName } from "../wallet/player.tsx";
import { BotShelf } from "./BotShelf.tsx";
import { Medals } from "./Medals.tsx";
import { NicknameButton } from "./Nickname.tsx";

function Record({ owner }: { readonly owner: Address }): ReactNode {
  const ranked = useIndexed(["rank", owner, undefined], (api) => api.playerRank(owner));
  if (ranked === undefined) return null;
  return (
    <Panel title="Record" aside={<Link href="/hall-of-fame?of=players">Hall of Fame</Link>}>
      {ranked ? (
        <Facts
          facts={{
            Rank: ranked.rank,
            "Won–lost": `${ranked.wins}–${ranked.losses}`,
            Titles: ranked.battlesWon,
          }}
        />
      ) : (
        <small>No results yet, and so no rank.</small>
      )}
    </Panel>
  );
}

function Player({ owner }: { readonly owner: Address }): ReactNode {
  const name = usePlayerName(owner);
  const isOwn = usePlayer() === owner;
  const isSuccessor = useIsSuccessor(owner);
  const { hidesBot } = useSpoilers();
  return (
    <Screen
      title={isSuccessor ? "The new arena" : name}
      picture={!isSuccessor && <Avatar address={owner} size={76} />}
      lead={<code>{owner}</code>}
      actions={
        <Row>
          {isOwn && <NicknameButton player={owner} />}
          <Share />
        </Row>
      }
    >
      {isOwn ? (
        <Unspoilt remark="Until then, your record and any bot that you won stay out of sight.">
          <Record owner={owner} />
        </Unspoilt>
      ) : (
        <Record owner={owner} />
      )}
      <Medals owner={owner} />
      <CupsWon owner={owner} />
      <Columns>
        <Panel title="Bots">
          <Loaded query={useGarage(owner)} doing="Peeking in">
            {({ bots }) =>
              bots.length > 0 ? (
                <BotShelf owner={owner} bots={bots.filter((bot) => !hidesBot(bot))} hasMoved={isSuccessor} />
              ) : (
                <Empty title="This account has no bots" />
              )
            }
          </Loaded>
        </Panel>
        <Panel title="Battles" aside={<Link href={battlesOf(owner)}>By league</Link>}>
          <BattleList query={{ owner }} size={5} />
        </Panel>
      </Columns>
    </Screen>
  );
}

export default function PlayerScreen({ params: { address } }: { readonly params: { address: string } }): ReactNode {
  const owner = accountIn(address);
  return owner && owner !== zeroAddress ? <Player owner={owner} /> : <NotFound what="player" />;
}
