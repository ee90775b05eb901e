import * as Plot from "@observablehq/plot";
import { type Drawing, type Room, seriesColour } from "../drawing";
import { type Grid, type Point, runs, spans } from "../grid";
import { lineDomain, upright } from "../upright";
import { strokes } from "./line";

/** Series are piled only where the script said that they add up; otherwise they overlap. */
export function area(grid: Grid, room: Room): Drawing {
  const { stacked } = grid.chart;
  const all = new Map(spans(grid.points, stacked).map((span) => [span.point, span]));
  const top = (point: Point) => all.get(point)?.to ?? point.value;
  const frame = upright(grid, room, { values: [0, ...grid.points.map(top)], domain: lineDomain(grid) });

  const fills = grid.series.map((series, index) => {
    const stretches = runs(grid, series);
    return Plot.areaY(stretches.flat(), {
      x: (point: Point) => point.key.at,
      y1: (point: Point) => all.get(point)?.from ?? 0,
      y2: top,
      z: stretches.flatMap((run, number) => run.map(() => number)),
      fill: seriesColour(room, series),
      fillOpacity: stacked ? 0.7 : 0.2 / Math.sqrt(grid.series.length),
      className: `series series-${index}`,
    });
  });
  const spots = grid.points.map((point) => frame.dot(point, top(point)));
  return frame.draw([...fills, ...strokes(grid, room, top)], spots);
}
