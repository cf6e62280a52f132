import type { ReactNode } from "react";
import { useArena } from "../chain/arena.ts";
import { Tabs } from "../ui/controls.tsx";

interface LeagueTabsProps {
  /** Undefined for all leagues together. */
  readonly value: number | undefined;
  readonly onChange: (league: number | undefined) => void;
}

export function LeagueTabs(props: LeagueTabsProps): ReactNode {
  const leagues = useArena().leagues.map(({ id, name, open }) => ({
    value: id,
    label: open ? name : `${name} (closed)`,
  }));
  return <Tabs label="League" options={[{ value: undefined, label: "All" }, ...leagues]} {...props} />;
}
