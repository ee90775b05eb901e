/** The frame of every form with keys along the bottom and values up the side. */

import * as Plot from "@observablehq/plot";
import { type Drawing, labels, pixels, type Room, render, type Spot, seriesColour } from "./drawing";
import type { Grid, Point } from "./grid";
import { header, seriesSwatches } from "./header";
import { bandDomain, type KeyAxis, keyAxis } from "./keyAxis";
import { type Extent, extentOf, type Tick, valueTicks } from "./ticks";

interface Needs {
  /** What the value axis must cover. */
  values: number[];
  domain?: Extent;
  /** Room on the right for names beside the lines, which replace the legend. */
  namesWidth?: number;
  /** Room under the lowest value, for a label. */
  footroom?: number;
}

export interface Upright extends Pick<KeyAxis, "x" | "slot"> {
  y(value: number): number;
  top: number;
  bottom: number;
  right: number;
  dot(point: Point, value?: number): Spot;
  draw(marks: Plot.Markish[], spots: Spot[], along?: Drawing["along"]): Drawing;
}

/** Lines need no room beside their ends, unless there is one point or the keys have names to fit. */
export function lineDomain(grid: Grid): Extent {
  const [low, high] = extentOf(grid.keys.map((key) => key.at));
  return grid.axis === "category" || low === high ? bandDomain(grid) : [low, high];
}

export const gridColour = (tick: Tick) => (tick.at === 0 ? "var(--line-strong)" : "var(--line)");

export function upright(grid: Grid, room: Room, needs: Needs): Upright {
  const head = header(grid, room, needs.namesWidth ? [] : seriesSwatches(grid, room));
  const ticks = valueTicks(needs.values, 5, grid.format);
  const left = room.ruler.widest(ticks.map((tick) => tick.label)) + 9;
  const right = room.width - (needs.namesWidth ?? 0);
  const domain = needs.domain ?? bandDomain(grid);
  const inset = domain[0] < (grid.keys[0]?.at ?? 0) && !needs.domain ? 2 : 14;
  const keys = keyAxis(grid, room, domain, [left + inset, right - (needs.namesWidth ? 4 : inset * 1.5)]);

  const top = head.height + 20;
  const bottom = top + Math.round(Math.min(240, Math.max(160, room.width * 0.36)));
  const floor = bottom + (needs.footroom ?? 0);
  const scale = Plot.scale({
    y: { type: "linear", domain: extentOf(ticks.map((tick) => tick.at)), range: [bottom, top] },
  });
  const y = (value: number): number => scale.apply(value);
  const height = floor + keys.height;

  const frame = [
    ...head.marks,
    ...keys.marks(floor),
    Plot.ruleY(ticks, {
      y: pixels((tick: Tick) => Math.round(y(tick.at)) + 0.5),
      x1: pixels(() => left),
      x2: pixels(() => right),
      stroke: gridColour,
    }),
    labels(
      ticks.map((tick) => ({ x: left - 8, y: y(tick.at), text: tick.label })),
      { textAnchor: "end" },
    ),
  ];
  return {
    x: keys.x,
    slot: keys.slot,
    y,
    top,
    bottom,
    right,
    dot: (point, value = point.value) => {
      const colour = seriesColour(room, point.series);
      return { point, colour, x: keys.x(point.key.at), y: y(value), width: 0, height: 0 };
    },
    draw: (marks, spots, along = "x") => {
      const svg = render(room, height, { x: keys.scale, y: scale, marks: [...frame, ...marks] });
      return { svg, height, spots, along };
    },
  };
}
