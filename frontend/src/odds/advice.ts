// Advice for a build whose rivals are unknown. Each figure is a share of bouts won against random builds.
import {
  type Build,
  buildProblem,
  type BuildSetting,
  type Estimate,
  judgeBuild,
  type League,
  lookup,
  type ModuleId,
  MODULES,
} from "#rules";

const ROUGH = { runs: 250, seed: 2 };
const FINE = { runs: 3000, seed: 1 };
const SHORTLIST = 3;
/** A smaller gain may be the sample's luck. */
const LEAST_GAIN = 0.015;

export interface Advice {
  readonly win: Estimate;
  /** The one change of module that gains most, if any gains. */
  readonly tip?: { readonly module: ModuleId; readonly win: Estimate };
}

/** First the build's own figure, and then a tip for the bot in this place of the squad. */
export function* adviceFor(league: League, build: Build, setting: BuildSetting, place: number): Generator<Advice> {
  const win = judgeBuild(league, build, setting, FINE);
  yield { win };

  const { modules } = lookup(build.squad, place, "place");
  const swaps = [];
  for (const { id, slot } of MODULES) {
    const changed = modules.with(slot, id);
    if (modules.includes(id) || buildProblem(changed)) continue;
    const swapped = { ...build, squad: build.squad.with(place, { modules: changed }) };
    swaps.push({ module: id, swapped, rate: judgeBuild(league, swapped, setting, ROUGH).rate });
    // A pause, in which a newer question can take over.
    if (swaps.length % 8 === 0) yield { win };
  }
  const [tip] = swaps
    .sort((a, b) => b.rate - a.rate)
    .slice(0, SHORTLIST)
    .map(({ module, swapped }) => ({ module, win: judgeBuild(league, swapped, setting, FINE) }))
    .sort((a, b) => b.win.rate - a.win.rate);
  if (tip && tip.win.rate >= win.rate + LEAST_GAIN) yield { win, tip };
}
