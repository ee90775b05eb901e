import { boxes, type Drawing, type Room } from "../drawing";
import type { Grid } from "../grid";
import { extentOf } from "../ticks";
import { upright } from "../upright";

/** Each key is a bin's lower edge. Several series overlap, since their counts need not add up. */
export function histogram(grid: Grid, room: Room): Drawing {
  const [first, last] = extentOf(grid.keys.map((key) => key.at));
  const values = [0, ...grid.points.map((point) => point.value)];
  const frame = upright(grid, room, { values, domain: [first, last + grid.step] });
  const width = frame.slot > 4 ? frame.slot - 1 : frame.slot;
  const spots = grid.points.map((point) => {
    const dot = frame.dot(point);
    return { ...dot, y: Math.min(dot.y, frame.y(0)), width, height: Math.abs(frame.y(0) - dot.y) };
  });
  return frame.draw([boxes(spots, { fillOpacity: grid.series.length > 1 ? 0.55 : 1 })], spots);
}
