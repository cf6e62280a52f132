import type { ReactNode } from "react";
import { Link } from "wouter";
import { type Bot, isReady } from "#client";
import { useNow } from "../chain/arena.ts";
import { BotCard } from "../collection/BotCard.tsx";
import { matches, type Order, ORDERS, sorted } from "../collection/sorting.ts";
import { type ChoiceChanges, useChoices, wholeNumber } from "../site/choices.ts";
import { Pager } from "../ui/Pager.tsx";
import { Empty } from "../ui/states.tsx";
import styles from "./BotShelf.module.css";

const PAGE = 24;
/** With fewer bots than this, there is nothing to search for. */
const SEARCHABLE = 9;
const ORDER_NAMES = Object.keys(ORDERS) as Order[];

export function BotShelf({ bots }: { readonly bots: readonly Bot[] }): ReactNode {
  const now = useNow();
  const [choices, choose] = useChoices();
  const search = choices.get("search") ?? "";
  const order = ORDER_NAMES.find((name) => name === choices.get("order")) ?? "Newest";
  const readyOnly = choices.has("ready");
  const page = (wholeNumber(choices.get("page")) || 1) - 1;
  const turn = (to: number): void => choose({ page: to > 0 ? to + 1 : undefined });
  const filter = (changes: ChoiceChanges): void => choose({ ...changes, page: undefined });
  const found = bots.filter((bot) => matches(bot, search) && (!readyOnly || isReady(bot, now)));
  return (
    <>
      {(bots.length >= SEARCHABLE || found.length < bots.length || search || readyOnly) && (
        <div className={styles.filters}>
          <input
            type="search"
            aria-label="Search"
            placeholder="Number, module or “unique”"
            value={search}
            onChange={({ target }) => filter({ search: target.value })}
          />
          <select aria-label="Order" value={order} onChange={({ target }) => filter({ order: target.value })}>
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
        </div>
      )}
      {found.length === 0 && <Empty title="No bot matches">Try a bot's number, or the name of a module.</Empty>}
      <Pager items={sorted(found, order)} size={PAGE} turning={[page, turn]}>
        {(shown) => (
          <ul className={styles.shelf}>
            {shown.map((bot) => (
              <li key={bot.id}>
                <Link href={`/bots/${bot.id}`}>
                  <BotCard bot={bot} />
                </Link>
              </li>
            ))}
          </ul>
        )}
      </Pager>
    </>
  );
}
