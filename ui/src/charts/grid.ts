/** A chart's series aligned on shared keys: the one shape that every form draws from. */

import { type Formatter, formatter, MISSING } from "../format";
import type { Axis } from "../types/Axis";
import type { Chart } from "../types/Chart";
import type { Value } from "../types/Value";
import type { Tick } from "./ticks";
import { timeline } from "./time";

/** A category, a period or a number along the chart. */
export interface Key {
  label: string;
  at: number;
}

export interface Cell {
  key: Key;
  series: GridSeries;
  value: Value | null;
  /** Its place in the chart as written: which series, and which of its points. */
  origin: [number, number];
}

/** A cell that can be drawn. */
export interface Point extends Cell {
  value: number;
}

export interface GridSeries {
  name: string;
  cells: Map<Key, Cell>;
  /** In the order of the keys. */
  points: Point[];
  exact: Formatter;
}

export interface Grid {
  chart: Chart;
  axis: Axis;
  keys: Key[];
  series: GridSeries[];
  points: Point[];
  /** The distance between neighbouring keys. */
  step: number;
  /** Whether keys further apart than `step` have a gap between them. */
  regular: boolean;
  /** Sets of ticks for a time axis, finest first. */
  timeTicks: Tick[][];
  /** The format that all series share, if they do. */
  format: string | null;
}

type Placing = Pick<Grid, "axis" | "keys" | "step" | "regular" | "timeTicks">;

/** Whole numbers in this range are written without a thousands separator. */
export const looksLikeYears = (values: number[]) => values.every((n) => Number.isInteger(n) && n >= 1500 && n <= 2200);

function placeNumbers(values: number[], form: Chart["type"]): Placing {
  const sorted = [...new Set(values)].sort((a, b) => a - b);
  const distances = sorted.slice(1).map((value, index) => value - (sorted[index] ?? value));
  const step = distances.length > 0 ? Math.min(...distances) : 1;
  // The whole numbers that head a table's rows are names, such as order numbers.
  const areNames = looksLikeYears(values) || (form === "table" && values.every(Number.isInteger));
  const write = areNames ? String : formatter(values, null, "exact");
  const bin = (edge: number) => (sorted.length > 1 ? `${write(edge)} to ${write(edge + step)}` : `From ${write(edge)}`);
  const keys = values.map((at) => ({ at, label: form === "histogram" ? bin(at) : write(at) }));
  return { axis: "number", keys, step, regular: false, timeTicks: [] };
}

function place(values: Value[], chart: Chart): Placing {
  const numbers = values.filter((value) => typeof value === "number");
  const isNumeric = numbers.length === values.length;
  const time = (chart.axis ?? (isNumeric ? "number" : "time")) === "time" ? timeline(values.map(String)) : null;
  if (time) {
    const keys = time.positions.map((at, index) => ({ at, label: time.labels[index] ?? "" }));
    return { axis: "time", keys, step: time.step, regular: time.regular, timeTicks: time.ticks };
  }
  if (isNumeric && chart.axis !== "category") return placeNumbers(numbers, chart.type);
  const keys = values.map((value, at) => ({ at, label: String(value).trim() || "(blank)" }));
  return { axis: "category", keys, step: 1, regular: true, timeTicks: [] };
}

const isPoint = (cell: Cell): cell is Point => typeof cell.value === "number" && Number.isFinite(cell.value);

export function toGrid(chart: Chart): Grid {
  // A key that one series repeats stays two keys, so that no value hides another.
  const values: Value[] = [];
  const known = new Map<string, number>();
  const keyIndexes = chart.series.map(({ points }) => {
    const repeats = new Map<Value, number>();
    return points.map(([value]) => {
      repeats.set(value, (repeats.get(value) ?? 0) + 1);
      const id = `${repeats.get(value)} ${value}`;
      const index = known.get(id) ?? values.push(value) - 1;
      known.set(id, index);
      return index;
    });
  });
  const placing = place(values, chart);

  const formats = chart.series.map((written) => written.format ?? chart.format);
  const series = chart.series.map(({ name, points }, row) => {
    const numbers = points.map(([, value]) => value).filter((value) => typeof value === "number");
    const exact = formatter(numbers, formats[row] ?? null, "exact");
    const made: GridSeries = { name, cells: new Map(), points: [], exact };
    points.forEach(([, value], index) => {
      const key = placing.keys[keyIndexes[row]?.[index] ?? -1];
      if (key) made.cells.set(key, { key, series: made, value, origin: [row, index] });
    });
    made.points = [...made.cells.values()].filter(isPoint).sort((a, b) => a.key.at - b.key.at);
    return made;
  });

  // A table keeps the order that it was given.
  const keys = chart.type === "table" ? placing.keys : placing.keys.toSorted((a, b) => a.at - b.at);
  const format = new Set(formats).size === 1 ? (formats[0] ?? null) : null;
  return { ...placing, chart, keys, series, format, points: series.flatMap((one) => one.points) };
}

export function cellText(cell: Cell | undefined): string {
  return typeof cell?.value === "number" ? cell.series.exact(cell.value) : (cell?.value ?? MISSING);
}

/** A series' unbroken stretches: a missing value or a skipped period ends one. */
export function runs(grid: Grid, series: GridSeries): Point[][] {
  const found: Point[][] = [];
  let previous: Point | undefined;
  for (const cell of [...series.cells.values()].sort((a, b) => a.key.at - b.key.at)) {
    if (isPoint(cell)) {
      if (!previous || (grid.regular && cell.key.at - previous.key.at > grid.step)) found.push([]);
      found.at(-1)?.push(cell);
    }
    previous = isPoint(cell) ? cell : undefined;
  }
  return found;
}

/** How many bars stand side by side at a key: one if they are piled, or if the series take turns. */
export function barsAbreast(grid: Grid, stacked: boolean): number {
  const takeTurns = new Set(grid.points.map((point) => point.key)).size === grid.points.length;
  return stacked || takeTurns ? 1 : grid.series.length;
}

/** Where each point starts and ends: from zero, or piled on the series before it, gains and losses apart. */
export function spans(points: Point[], stacked: boolean): { point: Point; from: number; to: number }[] {
  const gains = new Map<Key, number>();
  const losses = new Map<Key, number>();
  return points.map((point) => {
    const pile = point.value < 0 ? losses : gains;
    const from = stacked ? (pile.get(point.key) ?? 0) : 0;
    pile.set(point.key, from + point.value);
    return { point, from, to: from + point.value };
  });
}
