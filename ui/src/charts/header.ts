/** The lines above a plot: what is measured, and the legend. */

import type * as Plot from "@observablehq/plot";
import { boxes, labels, type Room, seriesColour, TEXT } from "./drawing";
import type { Grid } from "./grid";
import { LINE_HEIGHT } from "./text";

interface Swatch {
  text: string;
  colour: string;
  opacity?: number;
}

const SWATCH = 10;
const ROW = 20;

export function seriesSwatches(grid: Grid, room: Room): Swatch[] {
  if (grid.series.length < 2) return [];
  return grid.series.map((series) => ({ text: series.name, colour: seriesColour(room, series) }));
}

/** Categories have no axis title, and "1, 2, 3" says nothing without one. */
function withCategory(measured: string | undefined, { axis, chart: { xLabel } }: Grid): string | undefined {
  if (axis !== "category" || !xLabel || measured?.includes(" by ")) return measured;
  return measured ? `${measured} by ${xLabel}` : `By ${xLabel}`;
}

export function header(grid: Grid, room: Room, swatches: Swatch[]): { marks: Plot.Markish[]; height: number } {
  const { ruler, width } = room;
  const measured = grid.chart.yLabel || (grid.series.length === 1 ? grid.series[0]?.name : undefined);
  const isInLegend = swatches.some((swatch) => swatch.text === measured);
  const words = withCategory(isInLegend ? undefined : measured, grid);
  const heading = words ? [{ x: 0, y: ROW / 2, text: ruler.wrap(words, width - 2, 1) }] : [];

  let [x, y] = [0, heading.length * ROW];
  const entries = swatches.map((swatch) => {
    const text = ruler.wrap(swatch.text, Math.min(width - 20, 320), 1);
    const needs = SWATCH + 6 + ruler.width(text);
    if (x > 0 && x + needs > width - 2) [x, y] = [0, y + ROW];
    const entry = { ...swatch, text, x, y: y + (ROW - SWATCH) / 2, width: SWATCH, height: SWATCH };
    x += needs + LINE_HEIGHT;
    return entry;
  });

  return {
    height: y + (entries.length > 0 ? ROW : 0),
    marks: [
      labels(heading, { textAnchor: "start" }),
      boxes(entries, { r: 2, fillOpacity: (entry: Swatch) => entry.opacity ?? 1 }),
      labels(entries, { textAnchor: "start", dx: SWATCH + 6, dy: SWATCH / 2, fill: TEXT }),
    ],
  };
}
