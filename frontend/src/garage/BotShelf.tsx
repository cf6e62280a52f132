import type { ReactNode } from "react";
import type { Address } from "viem";
import { Link } from "wouter";
import { type Bot, isReady } from "#client";
import { useNow } from "../chain/arena.ts";
import { Misread } from "../chain/Misread.tsx";
import { useFormerIds } from "../chain/succession.ts";
import { BotCard } from "../collection/BotCard.tsx";
import { matches, type Order, ORDERS, sorted } from "../collection/sorting.ts";
import { useSpoilers } from "../results/useOwnBattles.ts";
import { type ChoiceChanges, choose, useChoices, usePageChoice } from "../site/choices.ts";
import { roughDuration } from "../ui/format.ts";
import { Grid, Row } from "../ui/layout.tsx";
import { Badge } from "../ui/messages.tsx";
import { Pager } from "../ui/Pager.tsx";
import { Empty } from "../ui/states.tsx";
import styles from "./BotShelf.module.css";

const PAGE = 24;
/** With fewer bots than this, there is nothing to search for. */
const SEARCHABLE = 9;
const ORDER_NAMES = Object.keys(ORDERS) as Order[];

interface BotShelfProps {
  readonly owner: Address;
  readonly bots: readonly Bot[];
  /** Their holder is this arena's successor. */
  readonly hasMoved?: boolean | undefined;
}

export function BotShelf({ owner, bots, hasMoved }: BotShelfProps): ReactNode {
  const { hidesRecord } = useSpoilers();
  const formerIds = useFormerIds(owner, bots);
  const now = useNow();
  const choices = useChoices();
  const search = choices.get("search") ?? "";
  const order = ORDER_NAMES.find((name) => name === choices.get("order"));
  const readyOnly = choices.has("ready");
  const filter = (changes: ChoiceChanges): void => choose({ ...changes, page: undefined });
  const found = bots.filter((bot) => matches(bot, search) && (!readyOnly || isReady(bot, now)));
  const remarksOn = ({ id, entered, lockedUntil }: Bot): string[] => [
    ...(formerIds?.get(id) ? [`Was #${formerIds.get(id)}`] : []),
    ...(lockedUntil > now && !entered ? [`Can move in ${roughDuration(lockedUntil - now)}`] : []),
  ];
  return (
    <>
      <Misread of={{ order }} />
      {(bots.length >= SEARCHABLE || found.length < bots.length || search || readyOnly) && (
        <Row gap="10px 14px" className={styles.filters}>
          <input
            type="search"
            aria-label="Search"
            placeholder="Name, module or “unique”"
            value={search}
            onChange={({ target }) => filter({ search: target.value })}
          />
          <select
            aria-label="Order"
            value={order ?? "Newest"}
            onChange={({ target }) => filter({ order: target.value })}
          >
            {ORDER_NAMES.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
          <label>
            <input
              type="checkbox"
              checked={readyOnly}
              onChange={({ target }) => filter({ ready: target.checked ? 1 : undefined })}
            />
            Ready only
          </label>
        </Row>
      )}
      {found.length === 0 && (
        <Empty title="No bot matches">
          {readyOnly && !search ? "None of these bots is ready." : "Try a bot's name or number, or a module."}
        </Empty>
      )}
      <Pager items={sorted(found, order ?? "Newest", hidesRecord)} size={PAGE} turning={usePageChoice()}>
        {(shown) => (
          <Grid as="ul" columns="8.5rem" gap="16px 12px" isSparse className={styles.shelf}>
            {shown.map((bot) => (
              <li key={bot.id}>
                <Link href={`/bots/${bot.id}`}>
                  <BotCard
                    bot={bot}
                    hidesRecord={hidesRecord(bot)}
                    remarks={remarksOn(bot)}
                    status={hasMoved ? <Badge>Moved</Badge> : undefined}
                  />
                </Link>
              </li>
            ))}
          </Grid>
        )}
      </Pager>
    </>
  );
}
