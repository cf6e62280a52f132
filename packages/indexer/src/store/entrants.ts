import type { Address } from "viem";
import { botIdOf, type Entrant, type Fighter, type Four, genesOf, traitsOf } from "#rules";

type PackedFighter = readonly [id: number, genes: number, bornAt: number, heat: number];
type PackedEntrant = readonly [tactics: number, center: PackedFighter, ...wings: PackedFighter[]];

function packFighter(fighter: Fighter): PackedFighter {
  return [fighter.id, genesOf(fighter), fighter.bornAt, fighter.heat];
}

function unpackFighter([id, genes, bornAt, heat]: PackedFighter): Fighter {
  const { generation, modules } = traitsOf(genes);
  return { id, generation, modules, bornAt, heat };
}

/**
 * JSON with no field names: entrants are the bulk of a store.
 * @param lead How long before its battle's start the Referee's time lies. It comes first, unless it is 0.
 */
export function packEntrants(entrants: readonly Entrant[], lead = 0): string {
  const packed = entrants.map(({ tactics, squad }) => [tactics, ...squad.map(packFighter)]);
  return JSON.stringify(lead === 0 ? packed : [lead, ...packed]);
}

function parse(packed: string): PackedEntrant[] {
  return (JSON.parse(packed) as (PackedEntrant | number)[]).filter((item) => typeof item !== "number");
}

export function unpackEntrants(packed: string): Entrant[] {
  return parse(packed).map(([tactics, center, ...wings]) => ({
    squad: [unpackFighter(center), ...wings.map(unpackFighter)],
    tactics,
  }));
}

export function refereeTimeOf({ entrants, startedAt }: { entrants: string; startedAt: number }): number {
  return startedAt - (Number.parseInt(entrants.slice(1)) || 0);
}

export function botIdsIn(packed: string): number[] {
  return parse(packed).flatMap(([, ...squad]) => squad.map(([id]) => botIdOf({ id })));
}

export function unpackOwners(joined: string): Four<Address> {
  return joined.split(",") as unknown as Four<Address>;
}
