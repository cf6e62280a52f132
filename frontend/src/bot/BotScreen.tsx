import { Fragment, type ReactNode } from "react";
import { zeroAddress } from "viem";
import { Link } from "wouter";
import type { Bot } from "#client";
import {
  ARMOR,
  counteredBy,
  fullNameOf,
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
import { botsWithIds } from "../chain/bots.ts";
import { Linked } from "../chain/Linked.tsx";
import { useIsSuccessor } from "../chain/succession.ts";
import { BotStatus } from "../collection/BotCard.tsx";
import { BotLink, Fate } from "../collection/Fate.tsx";
import { useSpoilers } from "../results/useOwnBattles.ts";
import { useIndexed } from "../site/indexer.ts";
import { useSite } from "../site/site.ts";
import { ButtonLink, SiteLink } from "../ui/Button.tsx";
import { ago, duration, signed } from "../ui/format.ts";
import { Facts, Grid, Panel, Row, Screen, Stack } from "../ui/layout.tsx";
import { Badge, Note } from "../ui/messages.tsx";
import { ModuleChip } from "../ui/ModuleChip.tsx";
import { BotPicture } from "../ui/pictures.tsx";
import { Share } from "../ui/Share.tsx";
import { PlayerName, usePlayer } from "../wallet/player.tsx";
import styles from "./BotScreen.module.css";
import { History } from "./History.tsx";
import { LeagueStats } from "./LeagueStats.tsx";
import { OwnerActions } from "./OwnerActions.tsx";

function Chips({ label, ids }: { readonly label: string; readonly ids: readonly ModuleId[] }): ReactNode {
  return (
    <Row gap={3}>
      <small>{label}</small>
      {ids.map((id) => (
        <ModuleChip key={id} id={id} />
      ))}
    </Row>
  );
}

function Modules({ traits }: { readonly traits: Traits }): ReactNode {
  return (
    <Panel title="Modules" aside={<small>In Classic, every counter adds to a blow.</small>}>
      <ul className={styles.modules}>
        {traits.modules.map(moduleOf).map(({ id, slot, antagonists }) => (
          <li key={id} className="well">
            <Chips label={lookup(SLOTS, slot, "slot")} ids={[id]} />
            <Chips label="Counters" ids={antagonists} />
            <Chips label="Countered by" ids={counteredBy(id).map((module) => module.id)} />
          </li>
        ))}
      </ul>
    </Panel>
  );
}

interface ConditionProps {
  readonly bot: Bot;
  /** Why it is no longer in this arena, in a word. */
  readonly absence: "Gone" | "Moved" | undefined;
  readonly hidesRecord: boolean;
}

function Condition({ bot, absence, hidesRecord }: ConditionProps): ReactNode {
  const { id, generation, owner, wins, losses, entered } = bot;
  const { parameters } = useSite().deployment;
  const now = useNow();
  const mine = usePlayer() === owner;
  const ranked = useIndexed(["bot rank", id], (api) => api.botRank(id, undefined, { fought: true }));
  const from = (time: number): string =>
    entered ? "once it is back" : time > now ? `in ${duration(time - now)}` : "now";
  const unlessHidden = (fact: string | number): string | number => (hidesRecord ? "?" : fact);
  return (
    <Panel title="Condition" aside={absence ? <Badge>{absence}</Badge> : <BotStatus bot={bot} />}>
      <Facts
        facts={{
          Power: powerOf(generation),
          Armor: ARMOR,
          Heat: `${heatAt(bot, now, parameters)} / ${MAX_HEAT}`,
          "Won–lost": unlessHidden(`${wins}–${losses}`),
          Group: unlessHidden(signed(groupOf([weightOf(bot)]))),
          Rank: unlessHidden(ranked?.rank ?? "–"),
        }}
      />
      {!absence && (
        <>
          <Facts facts={{ "Can fight": from(bot.readyAt), "Can move": from(bot.lockedUntil) }} />
          <small>
            {`Each battle adds heat, and a hotter bot rests for longer. Idle time takes it off again. For ${duration(parameters.disputeWindow)} after a result, a bot cannot be given away or melted.`}
          </small>
        </>
      )}
      {mine && <OwnerActions bot={bot} />}
    </Panel>
  );
}

function Profile({ bot }: { readonly bot: Bot }): ReactNode {
  const { id, generation, owner, bornAt } = bot;
  const { sites } = useSite();
  const now = useNow();
  const gone = owner === zeroAddress;
  const mine = usePlayer() === owner;
  const indexed = useIndexed(["bot", id], (api) => api.bot(id));
  const hasMoved = useIsSuccessor(owner);
  const hidesRecord = useSpoilers().hidesRecord(bot);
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
              <BotLink id={parent} />{" "}
            </Fragment>
          ))}
        </>
      )}
      {indexed?.formerId && `in the old arena, as #${indexed.formerId} `}
      {!gone && hasMoved === false && (
        <>
          · owner:&nbsp;
          <PlayerName address={owner} />
        </>
      )}
    </>
  );
  const actions = (
    <Row>
      <Share />
      <ButtonLink href={`/lab?bot=${id}`} size="small">
        Try in the Lab
      </ButtonLink>
      {mine && (
        <ButtonLink href={`/fight?bot=${id}`} tone="primary" size="small">
          Fight
        </ButtonLink>
      )}
    </Row>
  );
  return (
    <Screen title={fullNameOf(bot)} lead={lead} actions={actions}>
      {gone && (
        <Note>
          <strong>This bot is gone.</strong> <Fate id={id} />
        </Note>
      )}
      {hasMoved && (
        <Note
          action={
            sites.successor && (
              <SiteLink href={sites.successor} size="small">
                Open the new site
              </SiteLink>
            )
          }
        >
          <strong>This bot has moved.</strong> Its owner took it to the arena at <code>{owner}</code>, where it has a
          new number. This is how it left.
        </Note>
      )}
      <div className={styles.layout}>
        <Stack>
          <div className={styles.portrait}>
            <BotPicture traits={bot} described />
          </div>
          <Condition bot={bot} absence={gone ? "Gone" : hasMoved ? "Moved" : undefined} hidesRecord={hidesRecord} />
        </Stack>
        <Modules traits={bot} />
      </div>
      <Grid columns="320px" gap={22}>
        <LeagueStats traits={bot} tallies={hidesRecord ? undefined : indexed?.leagues} />
      </Grid>
      <History bot={id} echoes={indexed?.echoes} />
    </Screen>
  );
}

export default function BotScreen({ params }: { readonly params: { id: string } }): ReactNode {
  return (
    <Linked what="bot" text={params.id} lastId={useArena().botCount} readOf={botsWithIds}>
      {(bot) => <Profile bot={bot} />}
    </Linked>
  );
}
