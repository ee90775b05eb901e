import * as Plot from "@observablehq/plot";
import { formatter } from "../../format";
import { barColours, boxes, type Drawing, labels, pixels, type Room, render, TEXT } from "../drawing";
import { barsAbreast, type Grid, spans } from "../grid";
import { header, seriesSwatches } from "../header";
import { fits, levelNames } from "../keyAxis";
import { LINE_HEIGHT, lineCount } from "../text";
import { type Extent, extentOf, type Tick, valueTicks } from "../ticks";
import { gridColour } from "../upright";
import { columns } from "./columns";

/** A longer ranking opens with this many bars, and offers the rest. */
const BARS_AT_FIRST = 25;
const GAP = 9;

/** Bars stand up for periods, numbers and short unranked names; they lie down for rankings and long names. */
export function bar(grid: Grid, room: Room, stacked: boolean): Drawing {
  if (grid.axis !== "category") return columns(grid, room, stacked);
  const totals = grid.keys.map((key) =>
    grid.points.reduce((sum, point) => sum + (point.key === key ? point.value : 0), 0),
  );
  const isRanked = [1, -1].some((way) =>
    totals.every((total, index) => way * (total - (totals[index - 1] ?? total)) <= 0),
  );
  const slot = (room.width - 60) / grid.keys.length;
  const stands = !isRanked && slot / barsAbreast(grid, stacked) >= 8 && levelNames(grid, room, slot, 1);
  return stands ? columns(grid, room, stacked) : bars(grid, room, stacked);
}

/** Piled bars cannot each carry a figure, so they get an axis. */
function pileAxis(grid: Grid, room: Room, values: number[], left: number) {
  const axes = [5, 3, 2, 1].map((count) => {
    const ticks = valueTicks(values, count, grid.format);
    const domain = extentOf(ticks.map((tick) => tick.at));
    const range: Extent = [left, room.width - room.ruler.width(ticks.at(-1)?.label ?? "") / 2 - 2];
    return { ticks, scale: Plot.scale({ x: { type: "linear", domain, range } }) };
  });
  return axes.reduce((best, next) => (fits(best.ticks, best.scale.apply, room) ? best : next));
}

function bars(grid: Grid, room: Room, stacked: boolean): Drawing {
  const { ruler, width } = room;
  const abreast = barsAbreast(grid, stacked);
  const keys = room.whole
    ? grid.keys
    : grid.keys.slice(0, Math.max(3, Math.floor((BARS_AT_FIRST * 1.5) / (abreast + 0.5))));
  // The scale covers hidden bars too, so that showing them moves nothing.
  const all = spans(grid.points, stacked);
  const values = [0, ...all.map((span) => span.to)];

  const names = keys.map((key) => ruler.wrap(key.label, width * 0.36, 2));
  const left = ruler.widest(names) + GAP + 1;
  const write = formatter(values, grid.format, "rounded");
  const [low, high] = extentOf(values);
  const beyond = (end: number) => ruler.width(write(end)) + GAP + 3;
  const range: Extent = [left + (low < 0 ? beyond(low) : 0), width - beyond(high)];
  const { ticks, scale } = stacked
    ? pileAxis(grid, room, values, left)
    : {
        ticks: [{ at: 0, label: "" }],
        scale: Plot.scale({ x: { type: "linear", domain: [low, high || (low ? 0 : 1)], range } }),
      };
  const x = (value: number): number => scale.apply(value);

  const head = header(grid, room, seriesSwatches(grid, room));
  const top = head.height + 6;
  const each = abreast > 1 ? LINE_HEIGHT + 1 : 20;
  const row = Math.max(each * abreast + (abreast > 1 ? 14 : 8), Math.max(...names.map(lineCount)) * LINE_HEIGHT + 7);
  const middle = (at: number) => top + (at + 0.5) * row;
  const bottom = top + keys.length * row;
  const height = bottom + (stacked ? LINE_HEIGHT + 8 : 2);

  const paint = barColours(grid, room);
  const spots = all
    .filter(({ point }) => point.key.at < keys.length)
    .map(({ point, from, to }) => ({
      point,
      colour: paint(point),
      x: x(Math.min(from, to)),
      y: middle(point.key.at) + ((point.origin[0] % abreast) - abreast / 2) * each,
      width: Math.abs(x(to) - x(from)),
      height: abreast > 1 ? each - 2 : each,
    }));
  const figures = (stacked ? [] : spots).map((spot) => ({
    isLoss: spot.point.value < 0,
    x: spot.point.value < 0 ? spot.x - 6 : spot.x + spot.width + 6,
    y: spot.y + spot.height / 2,
    text: write(spot.point.value),
  }));

  const marks = [
    ...head.marks,
    Plot.ruleX(ticks, {
      x: (tick: Tick) => tick.at,
      y1: pixels(() => top),
      y2: pixels(() => bottom),
      stroke: gridColour,
    }),
    labels(
      ticks.map((tick) => ({ x: x(tick.at), y: bottom + 12, text: tick.label })),
      {},
    ),
    boxes(spots, stacked ? { stroke: "var(--surface)", strokeWidth: 0.75 } : {}),
    labels(
      names.map((text, at) => ({ x: left - GAP, y: middle(at), text })),
      { textAnchor: "end", fill: TEXT },
    ),
    labels(
      figures.filter((figure) => figure.isLoss),
      { textAnchor: "end", fill: TEXT },
    ),
    labels(
      figures.filter((figure) => !figure.isLoss),
      { textAnchor: "start", fill: TEXT },
    ),
  ];
  const svg = render(room, height, { x: scale, marks });
  return { svg, height, spots, along: "y", hidden: grid.keys.length - keys.length };
}
