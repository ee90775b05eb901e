/** Which colour each name has. The colours themselves are in `theme.css`. */

import type { Chart } from "../types/Chart";

const COLOURS = 12;
/** The first colours are the easiest to tell apart, so they are used again before the rest are used at all. */
const CLEAREST = 6;

export type Palette = ReadonlyMap<string, string>;

export const colour = (index: number) => `var(--series-${(index % COLOURS) + 1})`;

/** Gives each series name one colour for all these charts, never shared within a chart. */
export function palette(charts: Chart[]): Palette {
  const groups = charts
    .filter((chart) => chart.series.length > 1)
    // Forms that do not colour by series come last, and leave the best colours to those that do.
    .toSorted((a, b) => Number(isUncoloured(a)) - Number(isUncoloured(b)))
    .map((chart) => chart.series.map((series) => series.name));
  const chosen = new Map<string, number>();
  for (const group of groups) {
    const fresh = group.filter((name) => !chosen.has(name));
    const used = new Set(chosen.values());
    const avoided = used.size + fresh.length <= CLEAREST ? used : new Set<number>();
    for (const name of fresh) {
      const beside = groups.filter((other) => other.includes(name)).flat();
      const taken = new Set([...avoided, ...beside.map((other) => chosen.get(other))]);
      let index = 0;
      while (taken.has(index)) index += 1;
      chosen.set(name, index);
    }
  }
  return new Map([...chosen].map(([name, index]) => [name, colour(index)]));
}

const isUncoloured = (chart: Chart) => chart.type === "heatmap" || chart.type === "table";
