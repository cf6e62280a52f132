import type { ReactNode } from "react";
import { useArena } from "../chain/arena.ts";
import { useChoices, wholeNumber } from "../site/choices.ts";
import { Tabs } from "../ui/controls.tsx";

/** Undefined for all leagues together. */
export function useChosenLeague(): number | undefined {
  const [choices] = useChoices();
  return wholeNumber(choices.get("league"), useArena().leagues.length - 1);
}

/** `only` is the league on show, on a screen that cannot show all together. */
export function LeagueTabs({ only }: { readonly only?: number }): ReactNode {
  const [, choose] = useChoices();
  const leagues = useArena().leagues.map(({ id, name, open }) => ({
    value: id,
    label: open ? name : `${name} (closed)`,
  }));
  return (
    <Tabs
      label="League"
      options={only === undefined ? [{ value: undefined, label: "All" }, ...leagues] : leagues}
      value={useChosenLeague() ?? only}
      onChange={(league) => choose({ league, show: undefined })}
    />
  );
}
