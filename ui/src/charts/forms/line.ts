import * as Plot from "@observablehq/plot";
import { type Drawing, labels, ON_GRID, pixels, type Room, type Spot, seriesColour, TEXT } from "../drawing";
import { cellText, type Grid, type Point, runs } from "../grid";
import { LINE_HEIGHT } from "../text";
import { extentOf } from "../ticks";
import { lineDomain, type Upright, upright } from "../upright";

const LEADER = 16;
const MOST_NAMED = 8;
/** Up to this many points, each is marked. */
const FEW_POINTS = 16;

/** Moves heights apart, keeping their order, until each has a line to itself above `bottom`. */
function spread(wanted: number[], bottom: number): number[] {
  const apart = LINE_HEIGHT + 1;
  let last = -Infinity;
  return wanted.map((y, index) => {
    last = Math.min(Math.max(y, last + apart), bottom - (wanted.length - 1 - index) * apart);
    return last;
  });
}

/** Names go beside the lines if they are few and short, and every line reaches the right edge. */
function namesWidth(grid: Grid, room: Room): number | undefined {
  const width = room.ruler.widest(grid.series.map((series) => series.name)) + LEADER + 2;
  const allEnd = grid.series.every((series) => series.points.at(-1)?.key === grid.keys.at(-1));
  const isFew = grid.series.length > 1 && grid.series.length <= MOST_NAMED;
  return isFew && allEnd && width <= room.width * 0.22 ? width : undefined;
}

function names(grid: Grid, frame: Upright): Plot.Markish[] {
  const ends = grid.series.flatMap((series) => series.points.slice(-1).map((point) => frame.dot(point)));
  ends.sort((a, b) => a.y - b.y);
  const heights = spread(
    ends.map((end) => end.y),
    frame.bottom,
  );
  const placed = ends.map((end, index) => ({
    end,
    x: frame.right + LEADER,
    y: heights[index] ?? end.y,
    text: end.point.series.name,
  }));
  type Placed = (typeof placed)[number];
  return [
    Plot.link(placed, {
      x1: pixels(() => frame.right + 3),
      y1: pixels((name: Placed) => name.end.y),
      x2: pixels((name: Placed) => name.x - 4),
      y2: pixels((name: Placed) => name.y),
      stroke: (name: Placed) => name.end.colour,
      strokeWidth: 1.5,
    }),
    labels(placed, { textAnchor: "start", fill: TEXT }),
  ];
}

/** A line for each unbroken stretch, and a dot wherever a line alone would hide a point. */
export function strokes(grid: Grid, room: Room, height: (point: Point) => number): Plot.Markish[] {
  const isDense = grid.points.length > 400;
  const marksAll = !grid.regular || grid.points.length <= FEW_POINTS;
  const at = { x: (point: Point) => point.key.at, y: height };
  return grid.series.flatMap((series, index) => {
    const stretches = runs(grid, series);
    const dotted = stretches.filter((run) => run.length === 1 || (marksAll && series.points.length <= FEW_POINTS));
    const paint = seriesColour(room, series);
    const className = `series series-${index}`;
    return [
      Plot.line(stretches.flat(), {
        ...at,
        z: stretches.flatMap((run, number) => run.map(() => number)),
        stroke: paint,
        strokeWidth: isDense ? 1.25 : 2,
        className,
      }),
      Plot.dot(dotted.flat(), { ...at, fill: paint, r: isDense ? 2 : 3, className }),
    ];
  });
}

export function line(grid: Grid, room: Room): Drawing {
  const values = grid.points.map((point) => point.value);
  const [low, high] = extentOf(values);
  // An axis that would stop just short of zero goes all the way.
  const nearZero = low > 0 ? low < high / 2 : high > low / 2;
  const named = namesWidth(grid, room);
  const frame = upright(grid, room, {
    values: nearZero ? [0, ...values] : values,
    domain: lineDomain(grid),
    namesWidth: named,
  });
  const spots: Spot[] = grid.points.map((point) => frame.dot(point));
  // A lone point has no shape to show, so it gives its figure.
  const lone = spots.length === 1 ? spots.map(({ x, y, point }) => ({ x, y: y - 12, text: cellText(point) })) : [];
  const marks = [
    ...strokes(grid, room, (point) => point.value),
    ...(named ? names(grid, frame) : []),
    labels(lone, ON_GRID),
  ];
  return frame.draw(marks, spots);
}
