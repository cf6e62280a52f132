import type { ReactNode } from "react";
import { leagueNamed, useArena } from "../chain/arena.ts";
import { choose, useChoices } from "../site/choices.ts";
import { Tabs } from "../ui/controls.tsx";

/** Undefined for all leagues together. */
export function useChosenLeague(): number | undefined {
  const choices = useChoices();
  return leagueNamed(choices.get("league"), useArena().leagues)?.id;
}

/** `only` is the league on show, on a screen that cannot show all together. */
export function LeagueTabs({ only }: { readonly only?: number }): ReactNode {
  const leagues = useArena().leagues.map(({ id, name, open, opensAt }) => ({
    value: id,
    label: open ? name : `${name} (${opensAt ? "not open yet" : "closed"})`,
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
