import { type ReactNode, useState } from "react";
import { Button, ButtonLink } from "../ui/Button.tsx";
import { counted } from "../ui/format.ts";
import { Row } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import { mark, watched } from "./marks.ts";
import type { OwnBattle } from "./own.ts";
import { useOwnBattles } from "./useOwnBattles.ts";

interface ReminderProps {
  readonly unwatched: readonly OwnBattle[];
  readonly isCut: boolean;
  /** What the screen holds back on their account, as a sentence. */
  readonly remark?: string;
  readonly onShow?: () => void;
}

function Reminder({ unwatched, isCut, remark, onShow }: ReminderProps): ReactNode {
  const [newest] = unwatched;
  if (!newest) return null;
  const actions = (
    <Row>
      <ButtonLink href={`/battles/${newest.id}`} size="small">
        {`Watch battle ${newest.id}`}
      </ButtonLink>
      <Button size="small" onClick={() => mark(watched, unwatched)}>
        {unwatched.length > 1 ? "Mark all as watched" : "Mark as watched"}
      </Button>
      {onShow && (
        <Button size="small" onClick={onShow}>
          Show it anyway
        </Button>
      )}
    </Row>
  );
  return (
    <Note tone="warning" action={actions}>
      {`You have not watched ${counted(unwatched.length, "result")}${isCut ? " among your latest" : ""}.`} {remark}
    </Note>
  );
}

/** Counts all the player's unwatched results, whatever a list shows of them. */
export function Unwatched({
  remark,
  isThorough,
}: {
  readonly remark?: string;
  readonly isThorough?: boolean;
}): ReactNode {
  return <Reminder {...useOwnBattles(isThorough)} remark={remark} />;
}

interface UnspoiltProps {
  readonly remark?: string;
  /** Whether the children reflect this result. Without it, they reflect all. */
  readonly counts?: (battle: OwnBattle) => boolean;
  readonly children: ReactNode;
}

/** Holds back a ranking or a record that would give away an unwatched result. A rival's place would tell it too. */
export function Unspoilt({
  remark = "This ranking would tell how you did.",
  counts = () => true,
  children,
}: UnspoiltProps): ReactNode {
  const { battles, unwatched, isCut } = useOwnBattles();
  const [isShown, setShown] = useState(false);
  const spoilt = unwatched.filter((battle) => battle.result && counts(battle));
  if (!battles) return null;
  if (isShown || spoilt.length === 0) return children;
  return <Reminder unwatched={spoilt} isCut={isCut} remark={remark} onShow={() => setShown(true)} />;
}
