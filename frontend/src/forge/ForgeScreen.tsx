import type { ReactNode } from "react";
import type { Address } from "viem";
import { type Bot, isFree } from "#client";
import { useNow } from "../chain/arena.ts";
import { useGarage } from "../chain/bots.ts";
import { Loaded } from "../chain/states.tsx";
import { BotCard } from "../collection/BotCard.tsx";
import { sorted } from "../collection/sorting.ts";
import { useChoices, wholeNumber } from "../site/choices.ts";
import { useSite } from "../site/site.ts";
import { ButtonLink } from "../ui/Button.tsx";
import { counted } from "../ui/format.ts";
import { Panel, Screen } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import { Pager } from "../ui/Pager.tsx";
import { BotPicture } from "../ui/pictures.tsx";
import { Empty } from "../ui/states.tsx";
import { NeedsPlayer } from "../wallet/NeedsPlayer.tsx";
import { Anvil } from "./Anvil.tsx";
import { type Draft, draftOf, PARENTS, toggled, wantedModules } from "./draft.ts";
import styles from "./Forge.module.css";

const PAGE = 9;

function Shelf({ bots, draft }: { readonly bots: readonly Bot[]; readonly draft: Draft }): ReactNode {
  const [choices, choose] = useChoices();
  const now = useNow();
  const turn = (page: number): void => choose({ page: page || undefined });
  const weakestFirst = sorted(bots, "Strongest").reverse();
  return (
    <Panel title="Choose three" aside={<small>{`${draft.picked.length} of ${PARENTS} picked`}</small>}>
      <Pager items={weakestFirst} size={PAGE} turning={[wholeNumber(choices.get("page")) ?? 0, turn]}>
        {(page) => (
          <div className={styles.shelf} role="group" aria-label="Your bots">
            {[...new Set([...page, ...draft.picked])].map((bot) => (
              <button
                key={bot.id}
                type="button"
                aria-pressed={draft.picked.includes(bot)}
                data-free={isFree(bot, now)}
                onClick={() => choose({ bots: toggled(draft, bot.id).join("-") })}
              >
                <BotCard bot={bot} />
              </button>
            ))}
          </div>
        )}
      </Pager>
    </Panel>
  );
}

/** The address outlives the melting, so the bot that it describes is shown in its parents' place. */
function Forged({ bot }: { readonly bot: Bot }): ReactNode {
  return (
    <Panel title={`You have this build: #${bot.id}`}>
      <div className={styles.portrait}>
        <BotPicture traits={bot} described />
      </div>
      <ButtonLink href={`/bots/${bot.id}`} tone="primary">{`See #${bot.id}`}</ButtonLink>
    </Panel>
  );
}

function Forge({ bots }: { readonly bots: readonly Bot[] }): ReactNode {
  const [choices] = useChoices();
  const draft = draftOf(choices, bots);
  const { parents, modules, picked } = draft;
  const wanted = String(wantedModules(choices));
  const forged = picked.length === 0 ? bots.find((bot) => String(bot.modules) === wanted) : undefined;
  return (
    <div className={styles.forge}>
      {bots.length >= PARENTS ? (
        <Shelf bots={bots} draft={draft} />
      ) : (
        <Note action={<ButtonLink href="/garage">To the shop</ButtonLink>}>
          {`The Forge takes three bots, and you have ${counted(bots.length, "bot")}.`}
        </Note>
      )}
      {parents && modules ? (
        <Anvil parents={parents} modules={modules} others={bots.filter((bot) => !picked.includes(bot))} />
      ) : forged ? (
        <Forged bot={forged} />
      ) : (
        <Empty title="The anvil is empty">
          Pick three bots. The new one takes any of their modules, and is a generation better than the worst of them,
          though only three of generation 0 make another.
        </Empty>
      )}
    </div>
  );
}

function PlayersForge({ player }: { readonly player: Address }): ReactNode {
  return (
    <Loaded query={useGarage(player)} doing="Stoking the fire">
      {({ bots }) => <Forge bots={bots} />}
    </Loaded>
  );
}

export default function ForgeScreen(): ReactNode {
  const hasForge = useSite().can.forge;
  return (
    <Screen title="Forge" lead="Melt three bots into one, with the modules that you pick.">
      {hasForge ? (
        <NeedsPlayer to="forge a bot">{(player) => <PlayersForge player={player} />}</NeedsPlayer>
      ) : (
        <Empty title="This arena has no Forge">It was deployed before there was one.</Empty>
      )}
    </Screen>
  );
}
