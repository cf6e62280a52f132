import type { ReactNode } from "react";
import type { Address } from "viem";
import { type Bot, isFree, MAX_BROUGHT_OVER } from "#client";
import { fullNameOf, type NumberedBot } from "#rules";
import { useNow } from "../chain/arena.ts";
import { Loaded } from "../chain/states.tsx";
import { type LeftBehind, useLeftBehind } from "../chain/succession.ts";
import { UnlessSealed } from "../cups/UnlessSealed.tsx";
import { useSite } from "../site/site.ts";
import { ActionButton } from "../transactions/ActionButton.tsx";
import { allowSuccessor, bringOver, leave } from "../transactions/actions.ts";
import { counted, duration } from "../ui/format.ts";
import { Grid, Panel, Row, Stack, Title } from "../ui/layout.tsx";
import { Badge } from "../ui/messages.tsx";
import { Pager } from "../ui/Pager.tsx";
import { BotPicture } from "../ui/pictures.tsx";

const PAGE = 12;

interface NextStepProps {
  readonly bot: Bot;
  readonly goesNow: boolean;
  /** Of the ticket with which it waits in the old queue, if it does. */
  readonly center: NumberedBot | undefined;
}

/** Whether a bot comes with this move, and if not, what holds it. */
function NextStep({ bot, goesNow, center }: NextStepProps): ReactNode {
  const now = useNow();
  if (center?.id === bot.id) {
    return (
      <ActionButton size="small" action={leave([bot], { isOld: true })}>
        Leave the old queue
      </ActionButton>
    );
  }
  if (center) return <Badge tone="warning">In the old queue, with {fullNameOf(center)}</Badge>;
  if (bot.entered) return <Badge tone="warning">In a battle there</Badge>;
  if (bot.lockedUntil > now) return <Badge>Can move in {duration(bot.lockedUntil - now)}</Badge>;
  return goesNow ? <Badge tone="good">Comes over</Badge> : <Badge>In a later move</Badge>;
}

function Move({ bots, waiting, isAllowed }: LeftBehind): ReactNode {
  const now = useNow();
  const oldestFirst = bots.toReversed();
  const batch = oldestFirst.filter((bot) => isFree(bot, now)).slice(0, MAX_BROUGHT_OVER);
  const centerOf = ({ id }: Bot) => waiting.find((squad) => squad.some((bot) => bot.id === id))?.[0];
  const heldFirst = [...new Set([...oldestFirst.filter(({ entered }) => entered), ...oldestFirst])];
  return (
    <>
      <Pager items={heldFirst} size={PAGE}>
        {(page) => (
          <Grid as="ul" columns="17rem" gap={8} isSparse>
            {page.map((bot) => (
              <Row as="li" key={bot.id} gap={10} className="well">
                <BotPicture traits={bot} size={56} />
                <Stack gap={4} style={{ flex: 1 }}>
                  <Title size={1.0625}>{fullNameOf(bot)}</Title>{" "}
                  <NextStep bot={bot} goesNow={batch.includes(bot)} center={centerOf(bot)} />
                </Stack>
              </Row>
            ))}
          </Grid>
        )}
      </Pager>
      <p>
        They keep their names, modules, age, wins, losses and heat, and get new numbers. It costs only gas, and there is
        no way back to the old arena.
        {waiting.length > 0 && " A ticket that leaves the old queue gets its fee back."}
      </p>
      {!isAllowed && (
        <ActionButton tone="primary" action={allowSuccessor()}>
          First, allow this arena to take them
        </ActionButton>
      )}
      {isAllowed && batch.length > 0 && (
        <UnlessSealed bots={batch} isOld>
          <ActionButton tone="primary" action={bringOver(batch)}>
            {`Bring over ${counted(batch.length, "bot")}`}
          </ActionButton>
        </UnlessSealed>
      )}
    </>
  );
}

/** The player's bots in the arena that this one succeeds, and the way to bring them over. */
export function OldArena({ player }: { readonly player: Address }): ReactNode {
  const { sites } = useSite();
  const query = useLeftBehind(player);
  if (query.data ? query.data.bots.length === 0 : query.errorUpdateCount === 0) return null;
  const aside = (
    <small>
      {query.data && counted(query.data.bots.length, "bot")}{" "}
      {sites.predecessor && <a href={`${sites.predecessor}/garage`}>Open the old site</a>}
    </small>
  );
  return (
    <Panel title="In the old arena" aside={aside}>
      <Loaded query={query} doing="Looking in the old arena">
        {(left) => <Move {...left} />}
      </Loaded>
    </Panel>
  );
}
