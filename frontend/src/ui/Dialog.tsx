import { type ComponentProps, createContext, type ReactNode, Suspense, use, useEffect, useRef, useState } from "react";
import { Button, CloseButton } from "./Button.tsx";
import styles from "./layout.module.css";
import { Panel } from "./layout.tsx";
import { Loading } from "./states.tsx";

const Closing = createContext<(() => void) | undefined>(undefined);

/** Closes the dialog that a component stands in, if there is one. */
export function useCloseDialog(): (() => void) | undefined {
  return use(Closing);
}

interface DialogProps {
  readonly title: string;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** A modal that is open for as long as it is rendered. Following a link in it closes it, as does an `ActionButton`. */
export function Dialog({ title, onClose, children }: DialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [opener] = useState(document.activeElement);
  useEffect(() => {
    dialog.current?.showModal();
    // The browser gives the focus back only if the dialog is closed, and not if it is removed.
    return () => void (opener instanceof HTMLElement && opener.focus({ preventScroll: true }));
  }, [opener]);
  return (
    <dialog
      ref={dialog}
      className={styles.dialog}
      aria-label={title}
      closedby="any"
      onClose={onClose}
      onClick={({ target }) => (target as Element).closest("a") && onClose()}
    >
      <Panel title={title} aside={<CloseButton label="Close" onClick={() => dialog.current?.close()} />}>
        <Closing value={onClose}>
          <Suspense fallback={<Loading>Loading</Loading>}>{children}</Suspense>
        </Closing>
      </Panel>
    </dialog>
  );
}

interface DialogButtonProps extends ComponentProps<typeof Button> {
  /** What the button says. */
  readonly label: ReactNode;
  /** The dialog's heading. The children are its content, and are mounted only while it is open. */
  readonly title: string;
  /** Whether it is open, and the way to change that, for a caller that keeps it. */
  readonly opening?: readonly [isOpen: boolean, setOpen: (isOpen: boolean) => void];
}

export function DialogButton({ label, title, opening, children, ...button }: DialogButtonProps): ReactNode {
  const own = useState(false);
  const [isOpen, setOpen] = opening ?? own;
  return (
    <>
      <Button {...button} onClick={() => setOpen(!button["aria-disabled"])}>
        {label}
      </Button>
      {isOpen && (
        <Dialog title={title} onClose={() => setOpen(false)}>
          {children}
        </Dialog>
      )}
    </>
  );
}
