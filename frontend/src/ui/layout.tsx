import { type ComponentProps, createElement, type PropsWithChildren, type ReactNode } from "react";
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

/** A host can give a cup a title that would fill a phone's first screen at the usual size. */
const LONG_TITLE = 24;

/** The frame of one route. */
export function Screen({ title, documentTitle = title, picture, lead, actions, children }: ScreenProps): ReactNode {
  return (
    <div className={styles.screen}>
      <title>{`${documentTitle} · Botarena`}</title>
      <header>
        {picture}
        <div className={styles.heading} data-long={title.length > LONG_TITLE}>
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

interface LayoutProps extends ComponentProps<"div"> {
  readonly as?: "span" | "ul" | "ol" | "li" | "search";
  /** In pixels, or as CSS writes it. */
  readonly gap?: number | string;
  readonly align?: "start" | "center" | "stretch";
  readonly justify?: "center";
}

function layOut(kind: string | undefined, { as, gap, align, justify, ...props }: LayoutProps): ReactNode {
  const style = { gap, alignItems: align, justifyContent: justify, ...props.style };
  return createElement(as ?? "div", { ...props, className: `${kind} ${props.className ?? ""}`, style });
}

/** Things side by side, which wrap when they must. The usual gap is for controls. */
export function Row(props: LayoutProps): ReactNode {
  return layOut("wrapping-row", { gap: 12, ...props });
}

/** Things one above the other. The usual gap is for panels. */
export function Stack(props: LayoutProps): ReactNode {
  return layOut(styles.stack, { gap: 22, ...props });
}

interface GridProps extends LayoutProps {
  /** How many, or else the least width of one, such as "17rem". */
  readonly columns: number | string;
  /** Too few things leave columns empty, instead of growing to fill the row. */
  readonly isSparse?: boolean;
}

/** Columns of equal width. */
export function Grid({ columns, isSparse, ...props }: GridProps): ReactNode {
  const gridTemplateColumns =
    typeof columns === "number"
      ? `repeat(${columns}, minmax(0, 1fr))`
      : `repeat(${isSparse ? "auto-fill" : "auto-fit"}, minmax(min(${columns}, 100%), 1fr))`;
  return layOut("one-column", { ...props, style: { gridTemplateColumns } });
}

/** What a card or a row is called, in the letters of a heading. Its size is in `rem`. */
export function Title({ size = 1.25, children }: PropsWithChildren<{ readonly size?: number }>): ReactNode {
  return (
    <strong className={styles.title} style={{ fontSize: `${size}rem` }}>
      {children}
    </strong>
  );
}

/** A main column and a narrower one, which goes below it on a small screen. */
export function Columns({ children }: PropsWithChildren): ReactNode {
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

interface FactsProps {
  /** One that is `false` is left out. */
  readonly facts: Readonly<Record<string, ReactNode>>;
  /** In place of the tiles. */
  readonly className?: string | undefined;
}

/** Named values, as tiles. */
export function Facts({ facts, className = styles.facts }: FactsProps): ReactNode {
  const shown = Object.entries(facts).filter(([, value]) => value !== false);
  return (
    <dl className={className}>
      {shown.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
