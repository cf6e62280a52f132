import type { ReactNode } from "react";
import { type Bot, isFree } from "#client";
import { fullNameOf } from "#rules";
import { hasOdds, leagueNamed, useArena, useNow } from "../chain/arena.ts";
import { Misread } from "../chain/Misread.tsx";
import { BotStatus } from "../collection/BotCard.tsx";
import { BotPicker } from "../collection/BotPicker.tsx";
import { NeedsBots } from "../collection/ownBots.tsx";
import { parseSeats } from "../collection/seats.ts";
import { sorted } from "../collection/sorting.ts";
import { Unwatched } from "../results/Unwatched.tsx";
import { choose, useChoices, usePageChoice } from "../site/choices.ts";
import { useSite } from "../site/site.ts";
import { ButtonLink } from "../ui/Button.tsx";
import { counted } from "../ui/format.ts";
import { Panel, Row, Screen } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import { BotPicture } from "../ui/pictures.tsx";
import { Empty } from "../ui/states.tsx";
import { Anvil } from "./Anvil.tsx";
import { type Draft, draftOf, forgedBot, PARENTS, toggled, wantedBuild } from "./draft.ts";
import styles from "./Forge.module.css";

const PAGE = 9;

function Shelf({ bots, draft }: { readonly bots: readonly Bot[]; readonly draft: Draft }): ReactNode {
  const choices = useChoices();
  const now = useNow();
  const toggle = (id: number): void =>
    choose({ bots: toggled(draft, id).join("-"), ...(choices.has("after") && { after: undefined, build: undefined }) });
  const picked = draft.picked.map(({ id }) => id);
  return (
    <Panel title="Choose three" aside={<small>{`${picked.length} of ${PARENTS} picked`}</small>}>
      <BotPicker
        bots={sorted(bots, "Strongest").reverse()}
        picked={picked}
        pinned={picked}
        pageSize={PAGE}
        turning={usePageChoice()}
        onPick={toggle}
        isAtHand={(bot) => isFree(bot, now)}
        statusOf={(bot) => <BotStatus bot={bot} to="melt" />}
      />
    </Panel>
  );
}

function present(panel: HTMLElement | null): void {
  panel?.scrollIntoView({ block: "center" });
  panel?.focus({ preventScroll: true });
}

/** The address outlives the melting, so the bot that it describes is shown in its parents' place. */
function Forged({ bot }: { readonly bot: Bot }): ReactNode {
  return (
    <div ref={present} tabIndex={-1} className={styles.forged}>
      <Panel title="Fresh from the Forge">
        <div className={styles.portrait}>
          <BotPicture traits={bot} described />
        </div>
        <h3>{fullNameOf(bot)}</h3>
        <Row>
          <ButtonLink href={`/fight?bot=${bot.id}`} tone="primary">
            Fight
          </ButtonLink>
          <ButtonLink href={`/bots/${bot.id}`}>{`See #${bot.id}`}</ButtonLink>
        </Row>
      </Panel>
    </div>
  );
}

function Forge({ bots }: { readonly bots: readonly Bot[] }): ReactNode {
  const choices = useChoices();
  const draft = draftOf(choices, bots);
  const { parents, modules, picked } = draft;
  const forged = forgedBot(choices, bots);
  const understood = {
    league: leagueNamed(choices.get("league"), useArena().leagues.filter(hasOdds)),
    build: wantedBuild(choices),
    bots: !!forged || picked.length === parseSeats(choices.get("bots")).length,
  };
  return (
    <>
      <Misread of={understood} />
      <Unwatched remark="Until then, the records that changed and any bot that you won stay out of sight." />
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
    </>
  );
}

export default function ForgeScreen(): ReactNode {
  const hasForge = useSite().can.forge;
  const choices = useChoices();
  return (
    <Screen title="Forge" lead="Melt three bots into one, with the modules that you pick.">
      {hasForge ? (
        <NeedsBots to="forge a bot" linked={parseSeats(choices.get("bots"))}>
          {(bots) => <Forge bots={bots} />}
        </NeedsBots>
      ) : (
        <Empty title="This arena has no Forge">It was deployed before there was one.</Empty>
      )}
    </Screen>
  );
}
