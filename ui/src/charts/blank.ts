import type { Chart } from "../types/Chart";

export const BLANK_CHART: Chart = {
  title: "",
  type: "bar",
  note: null,
  series: [],
  axis: null,
  stacked: false,
  format: null,
  xLabel: null,
  yLabel: null,
  rows: null,
  item: null,
  lines: [],
};
