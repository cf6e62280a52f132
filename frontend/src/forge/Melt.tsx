import type { ReactNode } from "react";
import type { Bot } from "#client";
import { botNameOf, forgeProblem, fullNameOf, genesOf, type Parents, powerOf, type Traits } from "#rules";
import { useArena, useNow } from "../chain/arena.ts";
import { whyCannotMove } from "../collection/BotCard.tsx";
import { UnlessSealed } from "../cups/UnlessSealed.tsx";
import { botText } from "../odds/links.ts";
import { useSpoilers } from "../results/useOwnBattles.ts";
import { choose } from "../site/choices.ts";
import { ActionButton } from "../transactions/ActionButton.tsx";
import { forge } from "../transactions/actions.ts";
import { DialogButton } from "../ui/Dialog.tsx";
import { ether, fullNamesOf } from "../ui/format.ts";
import { Grid, Row, Title } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import { ModuleChip } from "../ui/ModuleChip.tsx";
import { BotPicture } from "../ui/pictures.tsx";
import styles from "./Forge.module.css";

interface Order {
  readonly parents: Parents<Bot>;
  readonly traits: Traits;
}

/** All that goes in, and all that comes out. */
function Exchange({ parents, traits }: Order): ReactNode {
  const { hidesRecord } = useSpoilers();
  return (
    <>
      <Grid columns={3} gap={10} className={styles.doomed}>
        {parents.map((bot) => (
          <figure key={bot.id} className="captioned">
            <BotPicture traits={bot} size={64} />
            <figcaption>
              {fullNameOf(bot)}
              <br />
              {hidesRecord(bot) ? "Result not watched" : `${bot.wins}–${bot.losses}`}
            </figcaption>
          </figure>
        ))}
      </Grid>
      <p>
        <strong>{`${fullNamesOf(parents)} are destroyed for good,`}</strong> with their wins and their other modules.
        This cannot be undone. You get:
      </p>
      <div className={styles.newborn} role="group" aria-label="What you get">
        <BotPicture traits={traits} size={76} />
        <p>
          <Title>{botNameOf(traits)}</Title>{" "}
          {`Generation ${traits.generation} · Power ${powerOf(traits.generation)} · no wins`}
        </p>
        <Row as="ul" gap={3}>
          {traits.modules.map((id) => (
            <li key={id}>
              <ModuleChip id={id} />
            </li>
          ))}
        </Row>
      </div>
    </>
  );
}

/** Nothing reaches the wallet before the build is settled, and the player has seen it beside what is destroyed. */
export function Melt({ parents, traits, isSearching }: Order & { readonly isSearching: boolean }): ReactNode {
  const { prices, botCount } = useArena();
  const now = useNow();
  const problem = isSearching
    ? "The build is not known until the search has ended."
    : (whyCannotMove(parents, now) ?? forgeProblem(parents, traits.modules));
  // The question is about one order. If that changes behind it, as on Back, the question is dropped.
  const order = `${fullNamesOf(parents)} ${genesOf(traits)}`;

  return (
    <>
      {problem && <Note tone="warning">{problem}</Note>}
      <DialogButton
        key={order}
        tone="primary"
        aria-disabled={!!problem}
        label={`Forge for ${ether(prices.forgePrice)}`}
        title="Destroy these three?"
      >
        <Exchange parents={parents} traits={traits} />
        <UnlessSealed bots={parents}>
          <ActionButton
            tone="primary"
            action={problem ?? forge(prices, parents, traits.modules)}
            cost={prices.forgePrice}
            onPress={() => choose({ build: botText({ bot: traits }), after: botCount })}
          >
            {`Destroy and forge for ${ether(prices.forgePrice)}`}
          </ActionButton>
        </UnlessSealed>
      </DialogButton>
    </>
  );
}
