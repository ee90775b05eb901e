import type { ReactNode } from "react";
import { Scroller } from "../parts/Scroller";
import { cellText, type Grid, type GridSeries } from "./grid";

const AXIS_NAMES = { time: "Period", category: "Name", number: "Value" };

const alignment = (series: GridSeries) => (series.points.length > 0 ? "figure" : undefined);

function Table({ grid, head, rows }: { grid: Grid; head: ReactNode; rows: ReactNode }) {
  return (
    <Scroller label={`Data of: ${grid.chart.title}`}>
      <table className="figures-table">
        <thead>
          <tr>
            <th scope="col">{grid.chart.xLabel || AXIS_NAMES[grid.axis]}</th>
            {head}
          </tr>
        </thead>
        <tbody>{rows}</tbody>
      </table>
    </Scroller>
  );
}

/** Scattered series share few keys, so each of their points gets a row. */
function PointList({ grid }: { grid: Grid }) {
  const head = (
    <>
      <th scope="col">Group</th>
      <th scope="col" className="figure">
        {grid.chart.yLabel || "Value"}
      </th>
    </>
  );
  const rows = grid.points.map((point) => (
    <tr key={point.origin.join()}>
      <th scope="row">{point.key.label}</th>
      <td>{point.series.name}</td>
      <td className="figure">{cellText(point)}</td>
    </tr>
  ));
  return <Table grid={grid} head={head} rows={rows} />;
}

/** Every number of a chart, and the table form itself. */
export function DataTable({ grid }: { grid: Grid }) {
  if (grid.keys.length === 0) return <p className="chart-empty">There is nothing to show here.</p>;
  if (grid.chart.type === "scatter" && grid.series.length > 1) return <PointList grid={grid} />;
  const head = grid.series.map((series, column) => (
    <th key={column} scope="col" className={alignment(series)}>
      {series.name || grid.chart.yLabel || "Value"}
    </th>
  ));
  const rows = grid.keys.map((key, row) => (
    <tr key={row}>
      <th scope="row">{key.label}</th>
      {grid.series.map((series, column) => (
        <td key={column} className={alignment(series)}>
          {cellText(series.cells.get(key))}
        </td>
      ))}
    </tr>
  ));
  return <Table grid={grid} head={head} rows={rows} />;
}
