import { Fragment, type ReactNode } from "react";
import { zeroAddress } from "viem";
import { Link } from "wouter";
import type { ApiBot, Bot } from "#client";
import {
  ARMOR,
  counteredBy,
  groupOf,
  heatAt,
  lookup,
  MAX_HEAT,
  type ModuleId,
  moduleOf,
  powerOf,
  SLOTS,
  type Traits,
  weightOf,
} from "#rules";
import { useArena, useNow } from "../chain/arena.ts";
import { useBots } from "../chain/bots.ts";
import { idAmong, Loaded, Missing } from "../chain/states.tsx";
import { BotStatus } from "../collection/BotCard.tsx";
import { useIndexed } from "../site/indexer.ts";
import { useSite } from "../site/site.ts";
import { ButtonLink } from "../ui/Button.tsx";
import { ago, signed } from "../ui/format.ts";
import { Facts, Panel, Row, Screen, Stack } from "../ui/layout.tsx";
import { Badge, Note } from "../ui/messages.tsx";
import { ModuleChip } from "../ui/ModuleChip.tsx";
import { BotPicture } from "../ui/pictures.tsx";
import { PlayerName, usePlayer } from "../wallet/player.tsx";
import styles from "./BotScreen.module.css";
import { History } from "./History.tsx";
import { LeagueStats } from "./LeagueStats.tsx";
import { OwnerActions } from "./OwnerActions.tsx";

function Others({ label, ids }: { readonly label: string; readonly ids: readonly ModuleId[] }): ReactNode {
  return (
    <div>
      <small>{label}</small>
      {ids.map((id) => (
        <ModuleChip key={id} id={id} />
      ))}
    </div>
  );
}

function Modules({ traits }: { readonly traits: Traits }): ReactNode {
  return (
    <Panel title="Modules" aside={<small>In Classic, every counter adds to a blow.</small>}>
      <ul className={styles.modules}>
        {traits.modules.map(moduleOf).map(({ id, slot, antagonists }) => (
          <li key={id}>
            <div>
              <small>{SLOTS[slot]}</small>
              <ModuleChip id={id} />
            </div>
            <Others label="Counters" ids={antagonists} />
            <Others label="Countered by" ids={counteredBy(id).map((module) => module.id)} />
          </li>
        ))}
      </ul>
    </Panel>
  );
}

/** The chain says that a bot is gone, and only the indexer why. */
function Fate({ indexed }: { readonly indexed: ApiBot | null | undefined }): ReactNode {
  if (indexed?.forgedInto) {
    return (
      <>
        It was melted into <Link href={`/bots/${indexed.forgedInto}`}>#{indexed.forgedInto}</Link>.
      </>
    );
  }
  return "It has no owner in this arena, and cannot be entered.";
}

function Profile({ bot }: { readonly bot: Bot }): ReactNode {
  const { id, generation, owner, bornAt, wins, losses } = bot;
  const { parameters } = useSite().deployment;
  const now = useNow();
  const gone = owner === zeroAddress;
  const mine = usePlayer() === owner;
  const indexed = useIndexed(["bot", id], (api) => api.bot(id));
  const ranked = useIndexed(["bot rank", id], (api) => api.botRank(id, undefined, { fought: true }));
  const lead = (
    <>
      Generation {generation} · born {ago(now - bornAt)}{" "}
      {indexed?.bornIn && (
        <>
          in <Link href={`/battles/${indexed.bornIn}`}>battle {indexed.bornIn}</Link>{" "}
        </>
      )}
      {indexed?.parents && (
        <>
          in the Forge, from{" "}
          {indexed.parents.map((parent) => (
            <Fragment key={parent}>
              <Link href={`/bots/${parent}`}>#{parent}</Link>{" "}
            </Fragment>
          ))}
        </>
      )}
      {indexed?.formerId && `in the old arena, as #${indexed.formerId} `}
      {!gone && (
        <>
          · owner:&nbsp;
          <PlayerName address={owner} />
        </>
      )}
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
      {gone && (
        <Note>
          <strong>This bot is gone.</strong> <Fate indexed={indexed} />
        </Note>
      )}
      <div className={styles.layout}>
        <Stack>
          <div className={styles.portrait}>
            <BotPicture traits={bot} described />
          </div>
          <Panel title="Condition" aside={gone ? <Badge>Gone</Badge> : <BotStatus bot={bot} />}>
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
      <History bot={id} echoes={indexed?.echoes} />
    </Screen>
  );
}

function KnownBot({ id }: { readonly id: number }): ReactNode {
  return (
    <Loaded query={useBots([id])} doing="Fetching the bot">
      {(bots) => <Profile bot={lookup(bots, 0, "bot")} />}
    </Loaded>
  );
}

export default function BotScreen({ params }: { readonly params: { id: string } }): ReactNode {
  const id = idAmong(params.id, useArena().botCount);
  return id ? <KnownBot id={id} /> : <Missing what="bot" />;
}
