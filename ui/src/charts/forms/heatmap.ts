import { formatter } from "../../format";
import { boxes, type Drawing, labels, type Room, render, type Spot, TEXT } from "../drawing";
import type { Grid } from "../grid";
import { header } from "../header";
import { bandDomain, keyAxis } from "../keyAxis";
import { colour } from "../palette";
import { LINE_HEIGHT, lineCount } from "../text";
import { extentOf, valueTicks } from "../ticks";

const GAP = 9;
/** Between these strengths a cell is neither light nor dark, in either theme, and black reads best on it. */
const [MIDDLING, DEEP] = [0.55, 0.82];

/** Deeper means larger. Where there are losses, depth is the distance from zero and losses are orange. */
function shades(values: number[]) {
  const [low, high] = extentOf(values);
  const [from, to] = low < 0 ? [0, Math.max(-low, high)] : [low, high];
  return (value: number) => ({
    colour: value < 0 ? colour(1) : "var(--accent)",
    opacity: 0.1 + 0.9 * (to > from ? Math.max(0, (Math.abs(value) - from) / (to - from)) : 0.3),
  });
}

function ink({ opacity, point }: Spot & { opacity: number }): string {
  if (opacity < MIDDLING) return TEXT;
  return opacity > DEEP && point.value >= 0 ? "var(--surface)" : "#000";
}

export function heatmap(grid: Grid, room: Room): Drawing {
  const { ruler } = room;
  const values = grid.points.map((point) => point.value);
  const steps = valueTicks(values, 4, grid.format);
  const shade = shades(steps.map((step) => step.at));
  const swatches = steps.map((step) => ({ text: step.label, ...shade(step.at) }));
  const head = header(grid, room, swatches);

  const names = grid.series.map((series) => ruler.wrap(series.name, room.width * 0.28, 2));
  const left = ruler.widest(names) + GAP + 1;
  const keys = keyAxis(grid, room, bandDomain(grid), [left, room.width - 8]);
  const row = Math.max(...names.map(lineCount)) * LINE_HEIGHT + 13;
  const top = head.height + 10;
  const bottom = top + grid.series.length * row;
  const height = bottom + keys.height;

  const width = Math.max(1, keys.slot > 8 ? keys.slot - 2 : keys.slot);
  const spots = grid.points.map((point) => ({
    point,
    ...shade(point.value),
    x: keys.x(point.key.at) - width / 2,
    y: top + point.origin[0] * row + 1,
    width,
    height: row - 2,
  }));

  const write = formatter(values, grid.format, "rounded");
  const showsFigures = keys.slot > 20 && ruler.widest(values.map(write)) <= width - 6;
  const figures = (showsFigures ? spots : []).map((spot) => ({
    x: spot.x + width / 2,
    y: spot.y + spot.height / 2,
    text: write(spot.point.value),
    ink: ink(spot),
  }));

  const rowNames = names.map((text, index) => ({ x: left - GAP, y: top + (index + 0.5) * row, text }));
  const marks = [
    ...head.marks,
    ...keys.marks(bottom),
    labels(rowNames, { textAnchor: "end", fill: TEXT }),
    boxes(spots, { fillOpacity: (spot: Spot & { opacity: number }) => spot.opacity, r: width > 8 ? 2 : 0 }),
    labels(figures, { fill: (figure: { ink: string }) => figure.ink }),
  ];
  return { svg: render(room, height, { marks }), height, spots, along: "both" };
}
