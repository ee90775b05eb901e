import { useLayoutEffect, useMemo, useRef } from "react";
import { plural } from "../format";
import type { Chart } from "../types/Chart";
import { bar } from "./forms/bars";
import { line } from "./forms/line";
import { toGrid } from "./grid";
import { type Palette, palette } from "./palette";
import { useRoom } from "./useRoom";
import "./charts.css";

interface Props {
  chart: Chart;
  /** Colours shared with the other charts of a card. */
  colours?: Palette;
}

export function ChartFigure({ chart, colours }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const size = useRoom(holder);
  const grid = useMemo(() => toGrid(chart), [chart]);

  useLayoutEffect(() => {
    if (!size || grid.points.length === 0) return;
    const room = { ...size, palette: colours ?? palette([chart]), whole: true };
    const isLine = chart.type === "line" || chart.type === "area";
    holder.current?.replaceChildren((isLine ? line(grid, room) : bar(grid, room, chart.stacked)).svg);
  }, [size, grid, chart, colours]);

  return (
    <figure className="chart">
      <h3 className="chart-title">{chart.title}</h3>
      <div ref={holder} className="chart-plot" role="img" aria-label={chart.title} />
      <figcaption className="chart-note">{chart.note ?? (chart.rows !== null && plural(chart.rows, "row"))}</figcaption>
    </figure>
  );
}
