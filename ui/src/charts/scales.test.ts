import { expect, test } from "vitest";
import { chartOf } from "../card/gallery";
import { runs, spans, toGrid } from "./grid";
import { paletteFor, sharedPalette } from "./palette";
import { ruler } from "./text";
import { roundNumbers } from "./ticks";
import { timeline } from "./time";

test.each([
  [
    [0, 4800],
    [0, 1000, 2000, 3000, 4000, 5000],
  ],
  [
    [-0.35, 0.39],
    [-0.4, -0.2, 0, 0.2, 0.4],
  ],
  [
    [0, 2],
    [0, 1, 2],
  ],
  [
    [0, 0],
    [0, 1],
  ],
  [
    [0.3, 0.1 + 0.2],
    [0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3],
  ],
])("the axis for %j is %j", (values, expected) => {
  expect(roundNumbers(values, 5)).toEqual(expected);
});

test.each([
  ["a missing month", ["2025-01", "2025-02", "2025-04"], [2, 1]],
  ["months out of order", ["2025-02", "2024-12", "2025-01"], [3]],
  ["a missing quarter", ["2024-Q4", "2025-Q1", "2025-Q3"], [2, 1]],
  ["every tenth year", ["2000", "2010", "2020"], [3]],
  ["a missing week", ["2025-01-06", "2025-01-13", "2025-01-27", "2025-02-03"], [2, 2]],
  ["a missing day", ["2025-02-27", "2025-02-28", "2025-03-02"], [2, 1]],
  ["month ends", ["2025-01-31", "2025-02-28", "2025-03-31", "2025-05-31"], [3, 1]],
  ["dates with no rhythm", ["2025-01-03", "2025-01-20", "2025-03-02"], [3]],
  ["a missing hour", ["2025-01-01T09:00", "2025-01-01T10:00", "2025-01-01T12:00"], [2, 1]],
])("%s is drawn in stretches of the right length", (_, keys, expected) => {
  const grid = toGrid(chartOf({}, keys, ["Sales"]));
  expect(grid.series.flatMap((series) => runs(grid, series)).map((run) => run.length)).toEqual(expected);
});

test("a missing value is a gap", () => {
  const grid = toGrid(chartOf({}, [1, 2, 3, 4], ["Sales"], (index) => (index === 1 ? null : 5)));
  expect(grid.series.flatMap((series) => runs(grid, series)).map((run) => run.length)).toEqual([1, 2]);
});

test("periods are named in the locale, and anything else is not time", () => {
  expect(timeline(["2025-03-09"], "de-DE")?.labels).toEqual(["09.03.2025"]);
  expect(timeline(["2025-03"], "ja-JP")?.labels).toEqual(["2025年3月"]);
  expect(timeline(["2025-13"])).toBeNull();
  expect(timeline(["2025-01", "Total"])).toBeNull();
});

test("a repeated key keeps both values, and each knows its place in the chart", () => {
  const grid = toGrid(chartOf({}, [5, 2, 5], ["Sales"], (index) => index * 10));
  expect(grid.points.map((point) => [point.key.at, point.value, point.origin[1]])).toEqual([
    [2, 10, 1],
    [5, 0, 0],
    [5, 20, 2],
  ]);
});

test("gains and losses pile apart", () => {
  const grid = toGrid(chartOf({}, ["A"], ["a", "b", "c"], (_, row) => [3, -2, 4][row] ?? null));
  expect(spans(grid.points, true).map(({ from, to }) => [from, to])).toEqual([
    [0, 3],
    [0, -2],
    [3, 7],
  ]);
});

test("a name keeps its colour across charts, and never shares it within one", () => {
  const many = Array.from({ length: 11 }, (_, index) => `Region ${index}`);
  const charts = [
    ["A", "B"],
    ["B", "C"],
    [...many, "B"],
  ].map((names) => chartOf({}, ["x"], names));
  const shared = sharedPalette(charts);
  for (const chart of charts) {
    expect(paletteFor(chart, shared)).toBe(shared);
    expect(new Set(chart.series.map(({ name }) => shared.get(name))).size).toBe(chart.series.length);
  }
});

test.each([
  ["one two three", 8, 2, "one two\nthree"],
  ["東京都千代田区", 4, 2, "東京都千\n代田区"],
  ["Warehouse district North", 11, 1, "Wareho…orth"],
  ["a\nb", 8, 1, "a b"],
])("%j wraps within %i letters and %i lines", (text, letters, lines, expected) => {
  const { wrap, width } = ruler("serif");
  expect(wrap(text, width("x".repeat(letters)), lines)).toBe(expected);
});
