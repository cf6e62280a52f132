import { type ReactNode, useState } from "react";
import { type Bot, isFree } from "#client";
import { botNameOf, forgeProblem, fullNameOf, genesOf, type Parents, powerOf, type Traits } from "#rules";
import { useArena, useNow } from "../chain/arena.ts";
import { UnlessSealed } from "../cups/UnlessSealed.tsx";
import { useChoices } from "../site/choices.ts";
import { useSite } from "../site/site.ts";
import { ActionButton } from "../transactions/ActionButton.tsx";
import { forge } from "../transactions/actions.ts";
import { Button } from "../ui/Button.tsx";
import { duration, ether, numbersOf } from "../ui/format.ts";
import { Dialog } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import { ModuleChip } from "../ui/ModuleChip.tsx";
import { BotPicture } from "../ui/pictures.tsx";
import { buildText } from "./draft.ts";
import styles from "./Forge.module.css";

interface Order {
  readonly parents: Parents<Bot>;
  readonly traits: Traits;
}

function whyLocked(parents: Parents<Bot>, now: number): string | undefined {
  const locked = parents.filter((bot) => !isFree(bot, now));
  const entered = locked.filter((bot) => bot.entered);
  if (entered.length > 0) return `${numbersOf(entered)} cannot be melted while in the queue or in a battle.`;
  const wait = Math.max(...locked.map(({ lockedUntil }) => lockedUntil)) - now;
  return locked.length > 0
    ? `${numbersOf(locked)} had a result lately, and can be melted in ${duration(wait)}.`
    : undefined;
}

/** All that goes in, and all that comes out. */
function Exchange({ parents, traits }: Order): ReactNode {
  return (
    <>
      <div className={styles.doomed}>
        {parents.map((bot) => (
          <figure key={bot.id}>
            <BotPicture traits={bot} size={64} />
            <figcaption>
              {fullNameOf(bot)}
              <br />
              {`${bot.wins}–${bot.losses}`}
            </figcaption>
          </figure>
        ))}
      </div>
      <p>
        <strong>{`${numbersOf(parents)} are destroyed for good,`}</strong> with their wins and their other modules. This
        cannot be undone. You get:
      </p>
      <div className={styles.newborn} role="group" aria-label="What you get">
        <BotPicture traits={traits} size={76} />
        <p>
          <strong>{botNameOf(traits)}</strong>{" "}
          {`Generation ${traits.generation} · Power ${powerOf(traits.generation)} · no wins`}
        </p>
        <ul>
          {traits.modules.map((id) => (
            <li key={id}>
              <ModuleChip id={id} />
            </li>
          ))}
        </ul>
      </div>
    </>
  );
}

/** Nothing reaches the wallet before the build is settled, and the player has seen it beside what is destroyed. */
export function Melt({ parents, traits, isSearching }: Order & { readonly isSearching: boolean }): ReactNode {
  const { deployment } = useSite();
  const { prices, botCount } = useArena();
  const [, choose] = useChoices();
  const now = useNow();
  const problem = isSearching
    ? "The build is not known until the search has ended."
    : (whyLocked(parents, now) ?? forgeProblem(parents, traits.modules));
  // The question is about one order. If that changes behind it, as on Back, the question is dropped.
  const order = `${numbersOf(parents)} ${genesOf(traits)}`;
  const [asked, setAsked] = useState<string>();
  if (asked && asked !== order) setAsked(undefined);

  function onPress(): void {
    setAsked(undefined);
    choose({ build: buildText(traits), after: botCount });
  }

  return (
    <>
      {problem && <Note tone="warning">{problem}</Note>}
      <Button tone="primary" aria-disabled={!!problem} onClick={() => !problem && setAsked(order)}>
        {`Forge for ${ether(prices.forgePrice)}`}
      </Button>
      {asked === order && (
        <Dialog title="Destroy these three?" onClose={() => setAsked(undefined)}>
          <Exchange parents={parents} traits={traits} />
          <UnlessSealed bots={parents}>
            <ActionButton
              tone="primary"
              action={problem ?? forge(deployment, prices, parents, traits.modules)}
              cost={prices.forgePrice}
              onPress={onPress}
            >
              {`Destroy and forge for ${ether(prices.forgePrice)}`}
            </ActionButton>
          </UnlessSealed>
        </Dialog>
      )}
    </>
  );
}
