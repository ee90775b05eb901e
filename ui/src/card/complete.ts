/** Fills in what a dashboard lacks, so that one with parts missing or unknown still shows the rest. */

import type { Change } from "../types/Change";
import type { Chart } from "../types/Chart";
import type { Dashboard } from "../types/Dashboard";
import type { Finding } from "../types/Finding";
import type { Form } from "../types/Form";
import type { Kpi } from "../types/Kpi";
import type { Series } from "../types/Series";
import type { Source } from "../types/Source";

/** `blank` with every field that `given` really has. A list must be a list, and text must be text. */
function fill<T extends object>(blank: T, given: Partial<T> | null | undefined): T {
  const fields = Object.entries(blank).map(([name, fallback]) => {
    const value = given?.[name as keyof T];
    if (Array.isArray(fallback)) return [name, Array.isArray(value) ? value.filter((item) => item !== null) : []];
    return [name, fallback === null || typeof value === typeof fallback ? (value ?? fallback) : fallback];
  });
  return Object.fromEntries(fields);
}

const FORMS: Form[] = ["line", "area", "bar", "scatter", "histogram", "heatmap", "table"];
const SOURCE: Source = { rows: null, item: null, lines: [] };
const SERIES: Series = { name: "", points: [], format: null };
const CHART: Chart = {
  ...SOURCE,
  title: "",
  type: "bar",
  note: null,
  series: [],
  axis: null,
  stacked: false,
  format: null,
  xLabel: null,
  yLabel: null,
};
const KPI: Kpi = {
  ...SOURCE,
  label: "",
  value: null,
  format: null,
  change: null,
  compare: null,
  goodWhen: null,
  previous: null,
};
const FINDING: Finding = { ...SOURCE, text: "", confidence: "low" };
const CHANGE: Change = {
  id: "",
  step: "",
  rows: 0,
  kind: "edited",
  listedBy: "script",
  off: false,
  table: null,
  lines: [],
};
const DASHBOARD: Dashboard = {
  answer: "",
  answerSource: SOURCE,
  rowsUsed: 0,
  rowsTotal: 0,
  kpis: [],
  charts: [],
  findings: [],
  caveats: [],
  assumptions: [],
  notes: [],
  changes: [],
  unverified: [],
};

export function completeChart(given: Partial<Chart>): Chart {
  const chart = fill(CHART, given);
  const series = chart.series
    .map((one) => fill(SERIES, one))
    .map((one) => ({ ...one, points: one.points.filter(Array.isArray) }));
  return { ...chart, series, type: FORMS.includes(chart.type) ? chart.type : "table" };
}

export function complete(given: Partial<Dashboard>): Dashboard {
  const dashboard = fill(DASHBOARD, given);
  return {
    ...dashboard,
    answerSource: fill(SOURCE, dashboard.answerSource),
    kpis: dashboard.kpis.map((kpi) => fill(KPI, kpi)),
    charts: dashboard.charts.map(completeChart),
    findings: dashboard.findings.map((finding) => fill(FINDING, finding)),
    changes: dashboard.changes.map((change) => fill(CHANGE, change)),
  };
}
