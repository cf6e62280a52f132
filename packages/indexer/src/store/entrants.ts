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

/** JSON with no field names: entrants are the bulk of a store. */
export function packEntrants(entrants: readonly Entrant[]): string {
  return JSON.stringify(entrants.map(({ tactics, squad }) => [tactics, ...squad.map(packFighter)]));
}

export function unpackEntrants(packed: string): Entrant[] {
  return (JSON.parse(packed) as PackedEntrant[]).map(([tactics, center, ...wings]) => ({
    squad: [unpackFighter(center), ...wings.map(unpackFighter)],
    tactics,
  }));
}

export function botIdsIn(packed: string): number[] {
  return (JSON.parse(packed) as PackedEntrant[]).flatMap(([, ...squad]) => squad.map(([id]) => botIdOf({ id })));
}

export function unpackOwners(joined: string): Four<Address> {
  return joined.split(",") as unknown as Four<Address>;
}
