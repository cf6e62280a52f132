import type { ReactNode } from "react";
import type { LeagueTally } from "#client";
import {
  ARMOR,
  blowDamage,
  classic,
  describeEffect,
  gauntlet,
  gauntletStatsOf,
  type League,
  powerOf,
  rateBot,
  THOUSAND,
  type Traits,
  unitOf,
  war,
  warPercent,
  warPoints,
} from "#rules";
import { useArena } from "../chain/arena.ts";
import { counted } from "../ui/format.ts";
import { Facts, Panel } from "../ui/layout.tsx";

interface StatsProps {
  readonly traits: Traits;
}

function ClassicStats({ traits }: StatsProps): ReactNode {
  const blow = (counters: number): number => blowDamage(powerOf(traits.generation), counters);
  return (
    <Facts
      facts={{
        Armor: ARMOR,
        "Plain blow": blow(0),
        ...Object.fromEntries([1, 2, 3, 4].map((count) => [counted(count, "counter"), blow(count)])),
      }}
    />
  );
}

function GauntletStats({ traits }: StatsProps): ReactNode {
  const stats = gauntletStatsOf(gauntlet, traits);
  return (
    <Facts
      facts={{
        Health: stats.health,
        Damage: stats.damage,
        Critical: `${(stats.criticalChance * 100) / THOUSAND}%`,
        Agility: (stats.agility / THOUSAND).toFixed(2),
        Protection: (stats.armorProtection / THOUSAND).toFixed(2),
        Defend: stats.defend,
      }}
    />
  );
}

function WarStats({ traits }: StatsProps): ReactNode {
  const { ability, kind, ...unit } = unitOf(traits);
  return (
    <>
      <Facts
        facts={{
          "Soft attack": warPoints(unit.softAttack),
          "Hard attack": warPoints(unit.hardAttack),
          Softness: warPercent(unit.softness),
          Defence: warPoints(unit.defence),
          Organisation: warPoints(unit.organisation),
          Rating: Math.round(rateBot(traits).standardised),
        }}
      />
      <small>
        <b>{ability.name}</b>, this {kind}'s ability, fires in {warPercent(ability.usage)} of bouts:{" "}
        {describeEffect(ability)}.
      </small>
    </>
  );
}

const STATS: readonly (readonly [League, (props: StatsProps) => ReactNode])[] = [
  [classic, ClassicStats],
  [gauntlet, GauntletStats],
  [war, WarStats],
];

export function LeagueStats({
  traits,
  tallies,
}: StatsProps & { readonly tallies?: readonly LeagueTally[] }): ReactNode {
  const { leagues } = useArena();
  return STATS.map(([rules, Stats]) => {
    const tally = tallies?.find(({ league }) => leagues[league]?.league === rules);
    const record = tally && `${tally.wins}–${tally.losses}, ${counted(tally.battlesWon, "title")}`;
    return (
      <Panel key={rules.key} title={`In ${rules.name}`} aside={record && <small>{record}</small>}>
        <Stats traits={traits} />
      </Panel>
    );
  });
}
