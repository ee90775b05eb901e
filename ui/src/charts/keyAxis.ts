/** The bottom axis: as many labels as fit without touching each other or the edge. */

import * as Plot from "@observablehq/plot";
import { labels, type Room } from "./drawing";
import { type Grid, looksLikeYears } from "./grid";
import { FONT_SIZE, LINE_HEIGHT, lineCount, words } from "./text";
import { type Extent, extentOf, type Tick, valueTicks } from "./ticks";

const GAP = 10;
const PADDING = 8;
const MOST_DATES = 14;
const LONGEST_TURNED = 120;
/** A slot this wide shows more of a long name level than turned. */
const ROOMY = 84;

export interface KeyAxis {
  scale: Plot.Scale;
  x(at: number): number;
  /** The width that one key has to itself. */
  slot: number;
  height: number;
  marks(top: number): Plot.Markish[];
}

/** Whether the labels clear each other and the edges. */
export function fits(ticks: Tick[], x: (at: number) => number, room: Room): boolean {
  let edge = -GAP;
  for (const tick of ticks) {
    const half = room.ruler.width(tick.label) / 2;
    if (x(tick.at) - half < edge + GAP) return false;
    edge = x(tick.at) + half;
  }
  return edge <= room.width;
}

/** Every category's name, level and whole, or null if slots of this width cannot hold them. */
export function levelNames(grid: Grid, room: Room, slot: number, lines: number): Tick[] | null {
  const { ruler } = room;
  const ticks: Tick[] = [];
  for (const { at, label } of grid.keys) {
    if (ruler.widest(words(label)) > slot - GAP) return null;
    const wrapped = ruler.wrap(label, slot - GAP, lines + 1);
    if (lineCount(wrapped) > lines) return null;
    ticks.push({ at, label: wrapped });
  }
  return ticks;
}

function numberTicks(grid: Grid, [low, high]: Extent): Tick[][] {
  const positions = grid.keys.map((key) => key.at);
  const isYears = looksLikeYears(positions);
  const round = [10, 7, 5, 3, 2].map((count) =>
    valueTicks(positions.every(Number.isInteger) ? [Math.ceil(low), Math.floor(high)] : [low, high], count, null)
      .filter(({ at }) => at >= low && at <= high)
      .map(({ at, label }) => ({ at, label: isYears ? String(at) : label })),
  );
  const isCounted = grid.keys.length <= 31 && ["bar", "heatmap", "line", "area"].includes(grid.chart.type);
  return isCounted || grid.keys.length === 1 ? [grid.keys, ...round] : round;
}

function chooseTicks(grid: Grid, room: Room, domain: Extent, x: (at: number) => number, slot: number) {
  const { ruler } = room;
  if (grid.axis === "category") {
    const level = levelNames(grid, room, slot, 3);
    if (level) return { ticks: level, turned: false };
    const cut = (room: number, lines: number) =>
      grid.keys.map(({ at, label }) => ({ at, label: ruler.wrap(label, room, lines) }));
    if (slot >= ROOMY) return { ticks: cut(slot - GAP, 3), turned: false };
    const turned = ruler.widest(grid.keys.map((key) => key.label)) > 48 || slot > LINE_HEIGHT * 1.6;
    const named = cut(LONGEST_TURNED, 1);
    const every = Math.ceil((turned ? LINE_HEIGHT + 2 : ruler.widest(named.map((tick) => tick.label)) + GAP) / slot);
    const ticks = named.filter((tick, index) => index % every === 0 && (turned || fits([tick], x, room)));
    return { ticks, turned };
  }
  const sets =
    grid.axis === "time" ? grid.timeTicks.filter((set) => set.length <= MOST_DATES) : numberTicks(grid, domain);
  const inside = sets.map((set) => set.filter((tick) => fits([tick], x, room)));
  return { ticks: inside.find((set) => set.length > 0 && fits(set, x, room)) ?? [], turned: false };
}

/** The keys' extent with half a step to spare at each end, as bars need. */
export function bandDomain(grid: Grid): Extent {
  const [low, high] = extentOf(grid.keys.map((key) => key.at));
  return [low - grid.step / 2, high + grid.step / 2];
}

export function keyAxis(grid: Grid, room: Room, domain: Extent, range: Extent): KeyAxis {
  const scale = Plot.scale({ x: { type: "linear", domain, range } });
  const x = (at: number): number => scale.apply(at);
  const slot = x(domain[0] + grid.step) - range[0];
  const { ticks, turned } = chooseTicks(grid, room, domain, x, slot);
  const texts = ticks.map((tick) => tick.label);
  const depth = turned ? room.ruler.widest(texts) : Math.max(0, ...texts.map(lineCount)) * LINE_HEIGHT;
  const name =
    grid.axis === "number" && grid.chart.xLabel ? room.ruler.wrap(grid.chart.xLabel, range[1] - range[0], 1) : "";

  return {
    scale,
    x,
    slot,
    height: PADDING + depth + (name ? LINE_HEIGHT + 6 : 0) + 3,
    marks: (top) => [
      labels(
        ticks.map((tick) => ({ x: x(tick.at), y: top + PADDING, text: tick.label })),
        turned ? { rotate: -90, textAnchor: "end" } : { lineAnchor: "top", dy: 1 },
      ),
      labels([{ x: (range[0] + range[1]) / 2, y: top + PADDING + depth + FONT_SIZE, text: name }], {}),
    ],
  };
}
