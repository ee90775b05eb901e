/** Which colour each name has. The colours themselves are in `theme.css`. */

import type { Chart } from "../types/Chart";

const COLOURS = 12;
/** The first colours are the easiest to tell apart, so they are used again before the rest are used at all. */
const CLEAREST = 5;

export type Palette = ReadonlyMap<string, string>;

export const colour = (index: number) => `var(--series-${(index % COLOURS) + 1})`;

const seriesNames = (chart: Chart) => chart.series.map((series) => series.name);

/** Gives each series name one colour for all these charts, never shared within a chart. */
function palette(charts: Chart[]): Palette {
  const groups = charts.map(seriesNames).filter((names) => names.length > 1);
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

/** Heatmaps and tables do not colour by series, and a series named after the measure is no category. */
const coloursCategories = (chart: Chart) =>
  chart.type !== "heatmap" && chart.type !== "table" && chart.series[0]?.name !== chart.yLabel;

/** The palette of a card. */
export function sharedPalette(charts: Chart[]): Palette {
  return palette(charts.filter(coloursCategories));
}

/** The shared palette if it serves this chart, or else one of its own. */
export function paletteFor(chart: Chart, shared?: Palette): Palette {
  const names = seriesNames(chart);
  const distinct = new Set(names.flatMap((name) => shared?.get(name) ?? []));
  return shared && (names.length === 1 || distinct.size === names.length) ? shared : palette([chart]);
}
