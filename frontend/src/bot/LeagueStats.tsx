import type { ReactNode } from "react";
import type { LeagueTally } from "#client";
import {
  ARMOR,
  blowDamage,
  describeEffect,
  gauntletStatsOf,
  type League,
  powerOf,
  statAmount,
  type Traits,
  unitOf,
  warPercent,
  warPoints,
  warRatingsOf,
} from "#rules";
import { useArena } from "../chain/arena.ts";
import { nameAmong, versionsOf } from "../chain/versions.ts";
import { counted } from "../ui/format.ts";
import { Facts, Panel } from "../ui/layout.tsx";

interface StatsProps {
  readonly league: League;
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

function GauntletStats({ league, traits }: StatsProps): ReactNode {
  const stats = gauntletStatsOf(league, traits);
  return (
    <Facts
      facts={{
        Health: stats.health,
        Damage: stats.damage,
        Critical: statAmount("criticalChance", stats.criticalChance),
        Agility: statAmount("agility", stats.agility),
        Protection: statAmount("armorProtection", stats.armorProtection),
        Defend: stats.defend,
      }}
    />
  );
}

function WarStats({ league, traits }: StatsProps): ReactNode {
  const { ability, kind, ...unit } = unitOf(league, traits);
  return (
    <>
      <Facts
        facts={{
          "Soft attack": warPoints(unit.softAttack),
          "Hard attack": warPoints(unit.hardAttack),
          Softness: warPercent(unit.softness),
          Defence: warPoints(unit.defence),
          Organisation: warPoints(unit.organisation),
          Rating: Math.round(warRatingsOf(league).rateBot(traits).standardised),
        }}
      />
      <small>
        <b>{ability.name}</b>, this {kind}'s ability, fires in {warPercent(ability.usage)} of bouts:{" "}
        {describeEffect(ability)}.
      </small>
    </>
  );
}

/** By the league's key. */
const STATS: Partial<Record<string, (props: StatsProps) => ReactNode>> = {
  classic: ClassicStats,
  gauntlet: GauntletStats,
  war: WarStats,
};

interface LeagueStatsProps {
  readonly traits: Traits;
  readonly tallies?: readonly LeagueTally[];
}

export function LeagueStats({ traits, tallies }: LeagueStatsProps): ReactNode {
  const { leagues } = useArena();
  const versions = versionsOf(leagues);
  return versions.map((version) => {
    const Stats = STATS[version.key];
    const tally = tallies?.find(({ league }) => leagues[league]?.league === version);
    const record = tally && `${tally.wins}–${tally.losses}, ${counted(tally.battlesWon, "title")}`;
    return (
      Stats && (
        <Panel
          key={version.rules}
          title={`In ${nameAmong(version, versions)}`}
          aside={record && <small>{record}</small>}
        >
          <Stats league={version} traits={traits} />
        </Panel>
      )
    );
  });
}
