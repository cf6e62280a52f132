import * as client from "#client";
import { botIdOf, botNameOf, type Entrant, FOURSOME, fullNameOf, isWild, lookup } from "#rules";
import { AND, leagueName, type Preview, type Sources, type Subject } from "./subject.ts";

/** All that a battle's preview is made from. It holds nothing of the result, so it cannot spoil it. */
interface Lineup {
  readonly league: string;
  /** In the order of entry. Only the ticket, until an echo battle's rivals are drawn. */
  readonly entrants: readonly Entrant[];
  readonly isEcho: boolean;
}

async function lineupOf({ connection, ask }: Sources, id: number): Promise<Lineup | undefined> {
  const stored = await ask<client.ApiBattle>(`battles/${id}`);
  if (stored) {
    const { rules, inputs, echo } = stored;
    return {
      league: leagueName({ rules }),
      entrants: inputs?.entrants ?? (echo ? [echo.ticket] : []),
      isEcho: echo !== null,
    };
  }
  const [battle] = await client.readBattles(connection, [id]);
  if (!battle) return undefined;
  const inputs = battle.entrants.length === 0 ? await client.readBattleInputs(connection, battle) : battle.inputs;
  const entrants = inputs?.entrants ?? battle.entrants;
  const league = leagueName(lookup((await client.readOverview(connection)).leagues, battle.league, "league"));
  return { league, entrants, isEcho: client.isEchoBattle(battle) };
}

function battlePreview(id: number, { league, entrants, isEcho }: Lineup): Preview {
  const [first, ...rivals] = entrants.map(({ squad }) => fullNameOf(squad[0]));
  const seats = Array.from({ length: FOURSOME }, (_, seat) => {
    const squad = entrants[seat]?.squad;
    if (!squad) return { squad: [], name: "A rival", note: "Not drawn yet" };
    const number = `${isEcho && seat > 0 ? "Echo of " : ""}#${botIdOf(squad[0])}`;
    // An id gains its lot with the result, which would give the same picture another address.
    const traits = squad.map(({ generation, modules }) => ({ generation, modules }));
    return { squad: traits, name: botNameOf(squad[0]), note: isWild(squad[0]) ? "Wild" : number };
  });
  return {
    title: `Battle ${id} in ${league}`,
    description: `${first} meets ${AND.format(rivals) || "three rivals who are not drawn yet"}. Watch to see how it ends.`,
    card: {
      kind: "lineup",
      heading: `Battle ${id}`,
      facts: [`${league} league`, isEcho ? "Against echoes" : "Four players"],
      entrants: seats,
    },
  };
}

export function battleSubject(id: number): Subject {
  const look: Subject["look"] = async (sources) => {
    const lineup = await lineupOf(sources, id);
    return lineup && battlePreview(id, lineup);
  };
  return { path: `battles/${id}`, title: `Battle ${id}`, look };
}
