import * as Plot from "@observablehq/plot";
import { type Drawing, type Room, seriesColour } from "../drawing";
import type { Grid, Point } from "../grid";
import { extentOf, roundNumbers } from "../ticks";
import { lineDomain, upright } from "../upright";

export function scatter(grid: Grid, room: Room): Drawing {
  const positions = grid.keys.map((key) => key.at);
  const frame = upright(grid, room, {
    values: grid.points.map((point) => point.value),
    domain: grid.axis === "number" ? extentOf(roundNumbers(positions, 10)) : lineDomain(grid),
  });
  const dots = grid.series.map((series, index) =>
    Plot.dot(series.points, {
      x: (point: Point) => point.key.at,
      y: (point: Point) => point.value,
      r: grid.points.length > 300 ? 2.5 : 3.5,
      fill: seriesColour(room, series),
      fillOpacity: grid.points.length > 40 ? 0.65 : 1,
      className: `series series-${index}`,
    }),
  );
  const spots = grid.points.map((point) => frame.dot(point));
  return frame.draw(dots, spots, "both");
}
