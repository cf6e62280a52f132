import type { ReactNode } from "react";
import { choose, useChoices } from "../site/choices.ts";
import { Button } from "../ui/Button.tsx";
import { Note } from "../ui/messages.tsx";

/** A link must not be able to put a message of its own on the page. */
const MOST_QUOTED = 24;

function quoted(text: string): string {
  return `“${text.length > MOST_QUOTED ? `${text.slice(0, MOST_QUOTED)}…` : text}”`;
}

/** Says which choices of a link the screen passes over. `of` has what it made of each: `undefined` or `false` for nothing. */
export function Misread({ of }: { readonly of: Readonly<Record<string, unknown>> }): ReactNode {
  const choices = useChoices();
  const names = Object.keys(of).filter((name) => choices.get(name) && (of[name] ?? false) === false);
  if (names.length === 0) return null;
  const drop = (
    <Button size="small" onClick={() => choose(Object.fromEntries(names.map((name) => [name, undefined])))}>
      Got it
    </Button>
  );
  return (
    <Note tone="warning" action={drop}>
      <strong>This is not quite what the link asked for.</strong>{" "}
      {`There is nothing here for ${names.map((name) => `${name} ${quoted(choices.get(name) ?? "")}`).join(" or ")}, so you see the usual choice.`}
    </Note>
  );
}
