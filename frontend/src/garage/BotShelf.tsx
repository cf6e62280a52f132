import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import type { Bot } from "#client";
import { useNow } from "../chain/arena.ts";
import { BotCard } from "../collection/BotCard.tsx";
import { isReady, matches, type Order, ORDERS, sorted } from "../collection/sorting.ts";
import { Pager } from "../ui/Pager.tsx";
import { Empty } from "../ui/states.tsx";
import styles from "./BotShelf.module.css";

const PAGE = 24;
/** With fewer bots than this, there is nothing to search for. */
const SEARCHABLE = 9;

export function BotShelf({ bots }: { readonly bots: readonly Bot[] }): ReactNode {
  const now = useNow();
  const [search, setSearch] = useState("");
  const [order, setOrder] = useState<Order>("Newest");
  const [readyOnly, setReadyOnly] = useState(false);
  const found = bots.filter((bot) => matches(bot, search) && (!readyOnly || isReady(bot, now)));
  return (
    <>
      {(bots.length >= SEARCHABLE || found.length < bots.length) && (
        <div className={styles.filters}>
          <input
            type="search"
            aria-label="Search"
            placeholder="Number, module or “unique”"
            value={search}
            onChange={({ target }) => setSearch(target.value)}
          />
          <select aria-label="Order" value={order} onChange={({ target }) => setOrder(target.value as Order)}>
            {Object.keys(ORDERS).map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
          <label>
            <input type="checkbox" checked={readyOnly} onChange={({ target }) => setReadyOnly(target.checked)} />
            Ready only
          </label>
        </div>
      )}
      {found.length === 0 && <Empty title="No bot matches">Try a bot's number, or the name of a module.</Empty>}
      <Pager key={[search, order, readyOnly].join()} items={sorted(found, order)} size={PAGE}>
        {(page) => (
          <ul className={styles.shelf}>
            {page.map((bot) => (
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
