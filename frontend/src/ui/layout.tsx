import { type ReactNode, useEffect, useRef, useState } from "react";
import { Button, type ButtonLook, CloseButton } from "./Button.tsx";
import styles from "./layout.module.css";

interface ScreenProps {
  readonly title: string;
  /** Names the browser's tab, where the heading alone would not tell this page from its like. */
  readonly documentTitle?: string | undefined;
  readonly picture?: ReactNode;
  readonly lead?: ReactNode;
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

/** The frame of one route. */
export function Screen({ title, documentTitle = title, picture, lead, actions, children }: ScreenProps): ReactNode {
  return (
    <div className={styles.screen}>
      <title>{`${documentTitle} · Botarena`}</title>
      <header>
        {picture}
        <div className={styles.heading}>
          <h1>{title}</h1>
          {lead && <p>{lead}</p>}
        </div>
        {actions}
      </header>
      {children}
    </div>
  );
}

interface PanelProps {
  readonly title: string;
  /** Stands opposite the title: a link, a control or a remark. */
  readonly aside?: ReactNode;
  readonly children: ReactNode;
}

export function Panel({ title, aside, children }: PanelProps): ReactNode {
  return (
    <section className={styles.panel} aria-label={title}>
      <header>
        <h2>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

interface DialogProps {
  readonly title: string;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** A modal that is open for as long as it is rendered. The browser traps the focus. */
export function Dialog({ title, onClose, children }: DialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [opener] = useState(document.activeElement);
  useEffect(() => {
    dialog.current?.showModal();
    // The browser gives the focus back only if the dialog is closed, and not if it is removed.
    return () => void (opener instanceof HTMLElement && opener.focus({ preventScroll: true }));
  }, [opener]);
  return (
    <dialog ref={dialog} className={styles.dialog} aria-label={title} closedby="any" onClose={onClose}>
      <Panel title={title} aside={<CloseButton label="Close" onClick={() => dialog.current?.close()} />}>
        {children}
      </Panel>
    </dialog>
  );
}

interface DialogButtonProps extends ButtonLook {
  readonly dialog: (close: () => void) => ReactNode;
  readonly children: ReactNode;
}

export function DialogButton({ dialog, ...props }: DialogButtonProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button {...props} onClick={() => setOpen(true)} />
      {isOpen && dialog(() => setOpen(false))}
    </>
  );
}

interface LayoutProps {
  readonly children: ReactNode;
}

/** Controls side by side, which wrap when they must. */
export function Row({ children }: LayoutProps): ReactNode {
  return <div className={styles.row}>{children}</div>;
}

/** Panels one above the other. */
export function Stack({ children }: LayoutProps): ReactNode {
  return <div className={styles.stack}>{children}</div>;
}

/** A main column and a narrower one, which goes below it on a small screen. */
export function Columns({ children }: LayoutProps): ReactNode {
  return <div className={styles.columns}>{children}</div>;
}

/** As a `ref`, brings an element on screen when it appears. */
export function scrollIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

/** Takes the eye and the keyboard to an element. */
export function bringToTop(element: HTMLElement | null): void {
  element?.scrollIntoView();
  element?.focus({ preventScroll: true });
}

/** Named values, as tiles. */
export function Facts({ facts }: { readonly facts: Readonly<Record<string, ReactNode>> }): ReactNode {
  return (
    <dl className={styles.facts}>
      {Object.entries(facts).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
