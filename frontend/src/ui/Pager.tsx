import { type ReactNode, useState } from "react";
import { Button } from "./Button.tsx";
import styles from "./Pager.module.css";

interface PagerProps<Item> {
  readonly items: readonly Item[];
  readonly size: number;
  /** The page, from 0, and the way to turn it, for a caller that keeps it. */
  readonly turning?: readonly [page: number, turn: (page: number) => void];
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
        <div className={styles.pager}>
          <Button size="small" aria-disabled={page === 0} onClick={() => setWanted(Math.max(page - 1, 0))}>
            Back
          </Button>
          <small role="status">
            {page * size + 1}–{page * size + shown.length} of {items.length}
          </small>
          <Button size="small" aria-disabled={page === last} onClick={() => setWanted(Math.min(page + 1, last))}>
            Next
          </Button>
        </div>
      )}
    </>
  );
}
