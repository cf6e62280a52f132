import { type ReactNode, useState } from "react";
import { MAX_STARTERS } from "#client";
import { fullNameOf, powerOf, STARTER_GENERATION, starterTraits, WAR_SQUAD_SIZE } from "#rules";
import { useArena } from "../chain/arena.ts";
import { wholeNumber } from "../site/choices.ts";
import { ActionButton } from "../transactions/ActionButton.tsx";
import { buyStarters } from "../transactions/actions.ts";
import type { Action } from "../transactions/submit.ts";
import { Button } from "../ui/Button.tsx";
import { ether } from "../ui/format.ts";
import { bringToTop, Panel, Row } from "../ui/layout.tsx";
import { BotPicture } from "../ui/pictures.tsx";
import styles from "./Shop.module.css";

const MOST_PREVIEWED = 6;

const SHOP_ID = "shop";

/** The browser cannot follow `#shop` itself, since the shop appears after the page has loaded. */
function followHash(shop: HTMLElement | null): void {
  if (location.hash === `#${SHOP_ID}`) bringToTop(shop);
}

/** Shows only on a screen so narrow that the shop stands below the bots. */
export function ShopLink(): ReactNode {
  return (
    <div className={styles.shortcut}>
      <Button size="small" onClick={() => bringToTop(document.getElementById(SHOP_ID))}>
        Go to the shop
      </Button>
    </div>
  );
}

export function Shop(): ReactNode {
  const arena = useArena();
  const { botCount, paused, prices } = arena;
  // Enough for a squad, and so for every league.
  const [typed, setTyped] = useState(String(WAR_SQUAD_SIZE));
  const valid = !!wholeNumber(typed, MAX_STARTERS);
  const count = Math.min(Math.max(Math.trunc(Number(typed)), 1), MAX_STARTERS);
  const cost = BigInt(count) * prices.starterPrice;
  const previewed = Array.from({ length: Math.min(count, MOST_PREVIEWED) }, (_, place) => botCount + place + 1);

  function action(): Action | string {
    if (paused) return "The shop is shut while the arena is paused.";
    return valid ? buyStarters(arena, count) : `Buy from 1 to ${MAX_STARTERS} starters at a time.`;
  }

  return (
    <div id={SHOP_ID} ref={followHash} tabIndex={-1} className={styles.shop}>
      <Panel title="Starter shop" aside={<small>{ether(prices.starterPrice)} each</small>}>
        <ul className={styles.preview} aria-label="Next off the line">
          {previewed.map((id) => (
            <li key={id}>
              <BotPicture traits={starterTraits(id)} described />
              {fullNameOf({ id, ...starterTraits(id) })}
            </li>
          ))}
        </ul>
        <small>
          Next off the line{count > MOST_PREVIEWED && `, with ${count - MOST_PREVIEWED} more behind`}. All have Power{" "}
          {powerOf(STARTER_GENERATION)}. If another bot is born first, you get the ones that follow.
        </small>
        <Row gap={14} align="start" justify="center" className={styles.order}>
          <div className={styles.count}>
            <Button aria-label="One fewer" onClick={() => setTyped(String(Math.max(count - 1, 1)))}>
              −
            </Button>
            <input
              type="number"
              aria-label="How many"
              min={1}
              max={MAX_STARTERS}
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
            />
            <Button aria-label="One more" onClick={() => setTyped(String(Math.min(count + 1, MAX_STARTERS)))}>
              +
            </Button>
          </div>
          <ActionButton tone="primary" action={action()} cost={cost}>
            {valid ? `Buy ${count} ·  ${ether(cost)}` : "Buy"}
          </ActionButton>
        </Row>
      </Panel>
    </div>
  );
}
