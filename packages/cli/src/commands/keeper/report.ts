import { formatEther } from "viem";
import { ether, kindOfStart } from "#client";
import { presentTime, type Preview } from "#keeper";
import { fullNameOf } from "#rules";

/** A dry run as text. */
export function describePreview({ head, jobs, survey, problems }: Preview): string {
  const { overview, openBattleCount } = head;
  const echoes = survey?.openEchoBattles ? ` (${survey.openEchoBattles} against echoes)` : "";
  const centers = new Map(survey?.queue.map(({ id, squad }) => [id, squad[0]]));
  const nameOfTicket = (id: number): string => {
    const center = centers.get(id);
    return center ? fullNameOf(center) : `#${id}`;
  };
  const lines = [
    `At block ${head.number}, ${new Date(1000 * overview.time).toISOString()}. Battles open: ${openBattleCount}${echoes}.`,
  ];
  for (const { summary, gas, cost, action, battles, starts = [] } of jobs) {
    lines.push(`Would ${summary}, with a gas limit of ${gas}, for at most ${ether(cost)} at today's fees.`);
    if (action === "batch") lines.push(...battles.map(({ id }) => `  settle battle ${id}`));
    for (const tickets of starts) {
      const names = tickets.map(nameOfTicket).join(", ");
      lines.push(kindOfStart(tickets) === "live" ? `  start ${names}` : `  start ${names} against echoes`);
    }
  }
  if (jobs.length === 0) lines.push("Would send nothing.");
  if (survey) {
    const { nextSettleAt } = survey;
    if (nextSettleAt) lines.push(`The next battle can be settled in ${nextSettleAt - presentTime(head)} s.`);
    const waits = survey.waits();
    lines.push(...waits.tickets.map(({ id, reason }) => `${nameOfTicket(id)} waits: ${reason}.`));
    const unexplained = waits.count - waits.tickets.length;
    if (unexplained > 0) lines.push(`Younger tickets that also wait: ${unexplained}.`);
  }
  return [...lines, ...problems.map(({ message }) => `Problem: ${message}`)].join("\n");
}

/** A dry run as JSON. */
export function stringifyPreview({ head, jobs, survey, problems }: Preview): string {
  return JSON.stringify({
    block: Number(head.number),
    time: head.overview.time,
    transactions: jobs.map(({ action, battles, starts = [], cup, gas, cost, call }) => ({
      action,
      cup,
      battles: battles.map(({ id }) => id),
      foursomes: starts.filter((tickets) => kindOfStart(tickets) === "live"),
      echoTickets: starts.filter((tickets) => kindOfStart(tickets) === "echo").flat(),
      gas: Number(gas),
      cost: formatEther(cost),
      to: call.to,
      data: call.data,
    })),
    nextSettleAt: survey?.nextSettleAt ?? null,
    ...(survey && { waiting: survey.waits() }),
    problems: problems.map(({ code, message }) => ({ code, message })),
  });
}
