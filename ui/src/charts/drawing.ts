/** What a form is given and what it returns. */

import * as Plot from "@observablehq/plot";
import type { Grid, GridSeries, Point } from "./grid";
import { colour, type Palette } from "./palette";
import { FONT_SIZE, LINE_HEIGHT, type Ruler } from "./text";

export interface Room {
  width: number;
  ruler: Ruler;
  palette: Palette;
  /** Draws every row of a long ranking. */
  whole: boolean;
}

/** Where a point was drawn, in pixels. A dot has no size. */
export interface Spot {
  point: Point;
  colour: string;
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Drawing {
  svg: SVGSVGElement;
  height: number;
  spots: Spot[];
  /** The direction in which keys follow each other; `both` where each point stands by itself. */
  along: "x" | "y" | "both";
  /** How many keys were left undrawn. */
  hidden?: number;
}

export const TEXT = "var(--text)";
const MUTED = "var(--text-muted)";
/** For a figure that a grid line may run through. */
export const ON_GRID = { fill: TEXT, stroke: "var(--surface)", strokeWidth: 3 };

export function seriesColour(room: Room, series: GridSeries): string {
  return room.palette.get(series.name) ?? colour(0);
}

/** The bars of a lone series take their categories' colours, if other charts gave each of them one. */
export function barColours(grid: Grid, room: Room): (point: Point) => string {
  const own = new Set(grid.keys.map((key) => room.palette.get(key.label)));
  const byKey = grid.series.length === 1 && !own.has(undefined) && own.size === grid.keys.length;
  return (point) => (byKey ? room.palette.get(point.key.label) : undefined) ?? seriesColour(room, point.series);
}

/** A channel in pixels, which no scale may touch. */
export const pixels = <T>(value: (datum: T) => number) => ({ value, scale: null });

interface Label {
  x: number;
  y: number;
  text: string;
}

export function labels<T extends Label>(all: T[], options: Plot.TextOptions): Plot.Markish {
  return Plot.text(all, {
    x: pixels((label: T) => label.x),
    y: pixels((label: T) => label.y),
    text: (label: T) => label.text,
    lineHeight: LINE_HEIGHT / FONT_SIZE,
    fill: MUTED,
    ...options,
  });
}

type Box = Omit<Spot, "point">;

export function boxes<T extends Box>(all: T[], options?: Plot.RectOptions): Plot.Markish {
  return Plot.rect(all, {
    x1: pixels((box: T) => box.x),
    x2: pixels((box: T) => box.x + box.width),
    y1: pixels((box: T) => box.y),
    y2: pixels((box: T) => box.y + box.height),
    fill: (box: T) => box.colour,
    ...options,
  });
}

export function render(room: Room, height: number, options: Plot.PlotOptions): SVGSVGElement {
  const svg = Plot.plot({
    width: room.width,
    height,
    margin: 0,
    axis: null,
    figure: false,
    // Without a scale of its own, Plot would stretch marks placed in pixels across the frame.
    x: { type: "identity" },
    y: { type: "identity" },
    color: { type: "identity" },
    opacity: { type: "identity" },
    ...options,
  }) as SVGSVGElement;
  // Plot's own style sheet would break the content security policy.
  svg.querySelector("style")?.remove();
  svg.setAttribute("font-family", room.ruler.family);
  svg.setAttribute("font-size", String(FONT_SIZE));
  svg.setAttribute("aria-hidden", "true");
  return svg;
}
