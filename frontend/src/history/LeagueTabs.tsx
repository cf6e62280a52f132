import type { ReactNode } from "react";
import { useArena } from "../chain/arena.ts";
import { useChoices, wholeNumber } from "../site/choices.ts";
import { Tabs } from "../ui/controls.tsx";

/** Undefined for all leagues together. */
export function useChosenLeague(): number | undefined {
  const [choices] = useChoices();
  return wholeNumber(choices.get("league"), useArena().leagues.length - 1);
}

export function LeagueTabs(): ReactNode {
  const [, choose] = useChoices();
  const leagues = useArena().leagues.map(({ id, name, open }) => ({
    value: id,
    label: open ? name : `${name} (closed)`,
  }));
  return (
    <Tabs
      label="League"
      options={[{ value: undefined, label: "All" }, ...leagues]}
      value={useChosenLeague()}
      onChange={(league) => choose({ league, show: undefined })}
    />
  );
}
