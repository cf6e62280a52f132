import { type ReactNode, useEffect, useRef } from "react";
import { CloseButton } from "./CloseButton.tsx";
import styles from "./Dialog.module.css";
import { Panel } from "./Panel.tsx";

interface DialogProps {
  readonly title: string;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** A modal that is open for as long as it is rendered. The browser traps the focus, and gives it back on closing. */
export function Dialog({ title, onClose, children }: DialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} className={styles.dialog} aria-label={title} closedby="any" onClose={onClose}>
      <Panel title={title} aside={<CloseButton label="Close" onClick={() => dialog.current?.close()} />}>
        {children}
      </Panel>
    </dialog>
  );
}
