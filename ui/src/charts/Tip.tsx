import { useLayoutEffect, useRef } from "react";
import { formatter } from "../format";
import type { Drawing, Spot } from "./drawing";
import { cellText, type Grid, type Point } from "./grid";

const CLEARANCE = 14;

interface Props {
  grid: Grid;
  drawing: Drawing;
  spot: Spot;
  width: number;
  hint?: string;
}

function totalText(points: Point[], format: string | null): string {
  const total = points.reduce((sum, point) => sum + point.value, 0);
  return formatter([total, ...points.map((point) => point.value)], format, "exact")(total);
}

/** The exact values at a spot, beside it and inside the chart. */
export function Tip({ grid, drawing, spot, width, hint }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const { key } = spot.point;
  const rows = drawing.along === "both" ? [spot] : drawing.spots.filter((other) => other.point.key === key);

  useLayoutEffect(() => {
    const node = box.current;
    if (!node) return;
    const within = (at: number, room: number) => `${Math.max(0, Math.min(at, room))}px`;
    const right = spot.x + spot.width + CLEARANCE;
    const left = spot.x - CLEARANCE - node.offsetWidth;
    const fitsBeside = right + node.offsetWidth <= width || left >= 0;
    const below = spot.y + spot.height + CLEARANCE / 2;
    node.style.left = within(right + node.offsetWidth <= width || left < 0 ? right : left, width - node.offsetWidth);
    node.style.top = fitsBeside
      ? within(spot.y - node.offsetHeight / 3, drawing.height - node.offsetHeight)
      : `${below}px`;
  }, [spot, width, drawing]);

  const name = (row: Spot) => (grid.series.length === 1 && grid.chart.yLabel) || row.point.series.name;
  return (
    <div ref={box} className="chart-tip" aria-hidden="true">
      <b>{grid.axis === "number" && grid.chart.xLabel ? `${grid.chart.xLabel}: ${key.label}` : key.label}</b>
      {rows.map((row) => (
        <div key={row.point.origin[0]} className={row === spot ? "chart-tip-row current" : "chart-tip-row"}>
          <i style={{ background: row.colour }} />
          <span>{name(row)}</span>
          {cellText(row.point)}
        </div>
      ))}
      {grid.chart.stacked && rows.length > 1 && (
        <div className="chart-tip-row total">
          <span>Total</span>
          {totalText(
            rows.map((row) => row.point),
            grid.format,
          )}
        </div>
      )}
      {hint && <small>{hint}</small>}
    </div>
  );
}
