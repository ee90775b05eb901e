import { useMemo } from "react";
import { ChartFigure } from "../charts/ChartFigure";
import { palette } from "../charts/palette";
import type { Chart } from "../types/Chart";
import type { Dashboard } from "../types/Dashboard";
import { Findings } from "./Findings";
import { KeyFigures } from "./KeyFigures";
import { Ledger } from "./Ledger";
import "./card.css";

export interface CardProps {
  /** Null until the run has finished. */
  dashboard: Dashboard | null;
  /** The charts computed so far, shown until there is a dashboard. */
  charts?: Chart[];
  running?: boolean;
}

export function Card({ dashboard, charts: streamed, running = false }: CardProps) {
  const charts = useMemo(() => dashboard?.charts ?? streamed ?? [], [dashboard, streamed]);
  const colours = useMemo(() => palette(charts), [charts]);
  return (
    <article className="dashboard" aria-label="Results" aria-busy={running}>
      {dashboard?.answer && <h2 className="dashboard-answer">{dashboard.answer}</h2>}
      {dashboard && <KeyFigures kpis={dashboard.kpis} />}
      {dashboard && <Ledger dashboard={dashboard} />}
      {charts.map((chart, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: charts only arrive at the end, and have no id
        <ChartFigure key={index} chart={chart} colours={colours} />
      ))}
      {running && !dashboard && <div className="dashboard-pending" />}
      {dashboard && <Findings findings={dashboard.findings} />}
    </article>
  );
}
