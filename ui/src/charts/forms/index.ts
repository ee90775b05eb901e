/** Every form that a chart can take, and which of them suit its data. */

import type { Form } from "../../types/Form";
import type { Drawing, Room } from "../drawing";
import { barsAbreast, type Grid } from "../grid";
import { area } from "./area";
import { bar } from "./bars";
import { heatmap } from "./heatmap";
import { histogram } from "./histogram";
import { line } from "./line";
import { scatter } from "./scatter";

export type DrawnForm = Exclude<Form, "table"> | "stacked";
export type ShownForm = DrawnForm | "table";

export const DRAW: Record<DrawnForm, (grid: Grid, room: Room) => Drawing> = {
  line,
  area,
  bar: (grid, room) => bar(grid, room, false),
  stacked: (grid, room) => bar(grid, room, true),
  scatter,
  histogram,
  heatmap,
};

/** More upright bars than this would be hairlines. */
const MOST_COLUMNS = 220;

/** The forms that tell the truth about this data. The first is the one to open with. */
export function formsFor(grid: Grid): [ShownForm, ...ShownForm[]] {
  const { chart, axis, keys, series, points } = grid;
  const hasText = series.some((one) => [...one.cells.values()].some((cell) => typeof cell.value === "string"));
  // The columns of a table may measure different things, which must not share an axis.
  if (points.length === 0 || hasText || (chart.type === "table" && series.length > 1)) return ["table"];
  if (chart.type === "histogram" && axis === "number") return ["histogram", "table"];
  if (chart.type === "scatter") return ["scatter", "table"];

  const isPiled = chart.stacked && series.length > 1;
  const isSequence = keys.length > 1 && (axis === "time" || chart.type === "line" || chart.type === "area");
  const isCrowded = axis !== "category" && keys.length * barsAbreast(grid, false) > MOST_COLUMNS;
  const isOneMeasure = new Set(chart.series.map((one) => one.format ?? chart.format)).size === 1;
  const suits: Record<ShownForm, boolean> = {
    stacked: isPiled,
    line: isSequence || isCrowded || chart.type === "line",
    area:
      isSequence && (series.length === 1 || chart.type === "area" || (isPiled && points.every((p) => p.value >= 0))),
    bar: !isCrowded,
    heatmap: chart.type === "heatmap" || (series.length > 2 && keys.length > 2 && isOneMeasure),
    table: true,
    scatter: false,
    histogram: false,
  };
  const asked = chart.type === "bar" && isPiled ? "stacked" : chart.type;
  const suiting = (Object.keys(suits) as ShownForm[]).filter((form) => suits[form]);
  const first = suiting.includes(asked) ? asked : (suiting[0] ?? "table");
  return [first, ...suiting.filter((form) => form !== first)];
}
