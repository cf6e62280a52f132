import { type ReactNode, useState } from "react";
import { Button } from "./Button.tsx";
import { Row } from "./layout.tsx";

/** The page, from 0, and the way to turn it. */
export type Turning = readonly [page: number, turn: (page: number) => void];

interface PagerProps<Item> {
  readonly items: readonly Item[];
  readonly size: number;
  /** For a caller that keeps the page. */
  readonly turning?: Turning;
  readonly children: (page: readonly Item[]) => ReactNode;
}

/** Shows a long list a page at a time. */
export function Pager<Item>({ items, size, turning, children }: PagerProps<Item>): ReactNode {
  const own = useState(0);
  const [wanted, setWanted] = turning ?? own;
  const last = Math.max(0, Math.ceil(items.length / size) - 1);
  const page = Math.min(wanted, last);
  const shown = items.slice(page * size, (page + 1) * size);
  return (
    <>
      {children(shown)}
      {last > 0 && (
        <Row gap={16} justify="center">
          <Button size="small" aria-disabled={page === 0} onClick={() => setWanted(Math.max(page - 1, 0))}>
            Back
          </Button>
          <small role="status">
            {page * size + 1}–{page * size + shown.length} of {items.length}
          </small>
          <Button size="small" aria-disabled={page === last} onClick={() => setWanted(Math.min(page + 1, last))}>
            Next
          </Button>
        </Row>
      )}
    </>
  );
}
