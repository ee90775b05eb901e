/** Ordinary and awkward dashboards, for the card's tests. */

import { BLANK_CHART } from "../charts/blank";
import type { Chart } from "../types/Chart";
import type { Dashboard } from "../types/Dashboard";
import type { Value } from "../types/Value";

const dashboardOf = (given: Partial<Dashboard>): Dashboard => ({
  answer: "",
  answerSource: { rows: null, item: null, lines: [] },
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
  ...given,
});

const count = (length: number) => Array.from({ length }, (_, index) => index);
const wave = (index: number, row: number) =>
  50 + 30 * Math.sin(index / 2.3 + row * 1.7) + 12 * Math.cos(index * 1.9 + row);
const days = (length: number, every = 1) =>
  count(length).map((index) => new Date(Date.UTC(2024, 10, 4 + index * every)).toISOString().slice(0, 10));

type Values = (index: number, row: number) => Value | null;

export function chartOf(given: Partial<Chart>, keys: Value[], names: string[], values: Values = wave): Chart {
  const series = names.map((name, row) => ({
    name,
    format: null,
    points: keys.map((key, index): [Value, Value | null] => [key, values(index, row)]),
  }));
  return { ...BLANK_CHART, ...given, series };
}

const listed =
  (...values: (Value | null)[]): Values =>
  (index) =>
    values[index] ?? null;

const MONTHS = count(12).map((index) => `2025-${String(index + 1).padStart(2, "0")}`);
const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const SHOPS = ["Riverside", "Station", "Old Town"];
const TWELVE = count(12).map((index) => `Region ${index + 1}`);
const LONG = [
  "Department of Environmental Protection, Water Quality and Coastal Planning (North)",
  "Department of Environmental Protection, Water Quality and Coastal Planning (South)",
  "Rindfleischetikettierungsüberwachungsaufgabenübertragungsgesetz",
  "IT",
];
const CJK = [
  "東京都千代田区丸の内本店",
  "大阪府大阪市北区梅田支店",
  "北京市朝阳区建国门外大街分店",
  "서울특별시 강남구 테헤란로점",
  "فرع وسط المدينة",
];
export const MARKUP = '</script><img src=x onerror="document.title=1"> & <!--';

const euros = { format: "currency:EUR", rows: 1201, lines: [8, 9] };
const source = { item: null, lines: [7], rows: 1201 };
const kpi = { ...source, format: "currency:EUR", change: null, compare: null, goodWhen: null, previous: null };
const change = { listedBy: "script" as const, off: false, table: null, lines: [5] };

const ordinary = dashboardOf({
  answer: "Sales came to €48,210.50 in 2025. Riverside sells the most, and grew in every month.",
  answerSource: source,
  rowsUsed: 1201,
  rowsTotal: 1204,
  kpis: [
    { ...kpi, label: "Sales", value: 48210.5, change: 0.124, compare: "on last year", goodWhen: "up" },
    { ...kpi, label: "Average sale", value: 7.4, previous: 7.65, goodWhen: "up" },
    {
      ...kpi,
      label: "Refunded",
      value: 0.021,
      format: "percent",
      change: 0.3,
      compare: "on last year",
      goodWhen: "down",
    },
    { ...kpi, label: "Best shop", value: "Riverside", rows: null },
  ],
  changes: [
    { ...change, id: "repeats", step: "Removed repeated sales", rows: 3, kind: "removed" },
    { ...change, id: "payments", step: "Labelled blank payment types as Unknown", rows: 14, kind: "edited" },
    { ...change, id: "large", step: "Kept quantities far above the rest", rows: 1, kind: "kept" },
  ],
  caveats: ["The file has no costs, so this says nothing of profit."],
  findings: [
    { ...source, text: "Riverside takes 41% of sales.", confidence: "high" },
    { ...source, text: "Weekends are about 30% busier than weekdays.", confidence: "medium", rows: null },
  ],
  charts: [
    chartOf(
      { ...euros, title: "Riverside grew in every month", type: "line", yLabel: "Sales" },
      MONTHS,
      SHOPS,
      (index, row) => (row ? 900 + wave(index, row) * 7 : 800 + index * 140.25),
    ),
    chartOf({ ...euros, title: "Riverside sells the most" }, SHOPS, ["Sales"], listed(19766.3, 15120, 13324.2)),
    chartOf(
      { ...euros, title: "Weekends are busiest" },
      WEEKDAYS,
      ["Sales"],
      listed(6010, 5920, 6200, 6130, 6900, 8800, 8250),
    ),
    chartOf({ ...euros, title: "Cards are replacing cash", stacked: true }, MONTHS, ["Card", "Cash"], (index, row) =>
      row ? 2000 - index * 90 : 1700 + index * 190,
    ),
  ],
});

const forms = dashboardOf({
  charts: [
    chartOf({ title: "An area", type: "area" }, days(52, 7), ["Visitors"]),
    chartOf({ title: "Piled areas", type: "area", stacked: true }, MONTHS, SHOPS),
    chartOf({ title: "Grouped by quarter" }, ["2024-Q3", "2024-Q4", "2025-Q1", "2025-Q2"], SHOPS),
    chartOf(
      { title: "Two measures", type: "scatter", xLabel: "Price", yLabel: "Cups sold" },
      count(80).map((index) => 2 + ((index * 37) % 53) / 13),
      SHOPS.slice(0, 2),
    ),
    chartOf(
      { title: "A spread", type: "histogram", xLabel: "Minutes" },
      count(16).map((index) => index * 2.5),
      ["Visits"],
      (index) => Math.round(index ** 2 * 90 * 0.6 ** index),
    ),
    chartOf(
      { title: "Hours by day", type: "heatmap", xLabel: "Hour", yLabel: "Sales" },
      count(12).map((index) => index + 7),
      WEEKDAYS,
      (index, row) => Math.round(wave(index, row)),
    ),
    chartOf(
      { title: "A table", type: "table", xLabel: "Shop" },
      SHOPS,
      ["Best seller", "Sales", "Cups"],
      (index, row) => (row ? wave(index, row) * 100 : "Flat white"),
    ),
  ],
});

const names = dashboardOf({
  answer: `${LONG.join(" and ")} account for 3.4 times the rest. ${MARKUP}`,
  rowsUsed: 1250,
  rowsTotal: 1204,
  kpis: [
    { ...kpi, label: LONG[0] ?? "", value: -1234567890123 },
    { ...kpi, label: CJK[0] ?? "", value: LONG[2] ?? "" },
    { ...kpi, label: "Typed", value: 9999 },
  ],
  changes: [
    { ...change, id: "join", step: "A join repeated rows", rows: 46, kind: "added", listedBy: "audit" },
    { ...change, id: "off", step: MARKUP, rows: 12, kind: "removed", off: true },
  ],
  notes: ["14 rows with no shop are left out of the figures by shop."],
  unverified: [
    { text: "3.4", where: "answer", index: null },
    { text: "9999", where: "kpi", index: 2 },
    { text: "120", where: "chart", index: 0 },
  ],
  charts: [
    chartOf({ title: LONG[0] }, LONG, ["Budget"], listed(120, 45.5, -30, -88)),
    chartOf({ title: "Long series names", type: "line" }, MONTHS, LONG),
    chartOf({ title: "Long names along a line", type: "line" }, [...LONG, ...CJK], ["Budget"]),
    chartOf(
      { title: "店舗別の売上", format: "currency:JPY", stacked: true },
      CJK,
      ["食品", "飲料", "返品"],
      (index, row) => wave(index, row) * (row === 2 ? -2e4 : 1e5),
    ),
    chartOf({ title: "Correlations", type: "heatmap" }, [...LONG, ...CJK], [...LONG, ...CJK], (index, row) =>
      Math.cos((index - row) * 0.7),
    ),
    chartOf({ title: MARKUP, note: MARKUP, yLabel: MARKUP }, [MARKUP, "", "red"], [MARKUP, "__proto__"]),
  ],
});

const extremes = dashboardOf({
  charts: [
    chartOf({ title: "One point", type: "line" }, ["2025-03-09"], ["Sales"]),
    chartOf({ title: "Series that take turns", yLabel: "Sales" }, MONTHS, ["Sales", "Part of a month"], (index, row) =>
      Number(index === 11) === row ? wave(index, 0) : null,
    ),
    chartOf({ title: "One bar of nothing" }, ["Riverside"], ["Sales"], () => 0),
    chartOf(
      { title: "Missing months", type: "line" },
      MONTHS.filter((_, index) => ![3, 4, 6].includes(index)),
      ["Sales"],
    ),
    chartOf({ title: "Gains and losses", format: "percent" }, MONTHS, ["Change"], (index) =>
      index === 5 ? null : (wave(index, 0) - 50) / 100,
    ),
    chartOf({ title: "Only losses", format: "currency:kr" }, SHOPS, ["Result"], listed(-5, -1200, -98765432)),
    chartOf({ title: "Tiny and flat", type: "line" }, ["2021", "2022", "2023"], ["A", "B", "C"], () => 0.000012),
    chartOf(
      { title: "Hours", type: "line" },
      days(2).flatMap((day) => count(24).map((hour) => `${day}T${String(hour).padStart(2, "0")}:00`)),
      ["Load"],
      (index) => 1e12 + wave(index, 0) * 1e8,
    ),
    chartOf({ title: "No values" }, SHOPS, ["Sales"], () => null),
    chartOf({ title: "No series" }, [], []),
  ],
});

const crowded = dashboardOf({
  charts: [
    chartOf(
      { title: "12 lines of 200", type: "line" },
      days(200),
      TWELVE,
      (index, row) => wave(index / 5, row) + row * 25,
    ),
    chartOf({ title: "12 piles of 200", stacked: true }, days(200), TWELVE),
    chartOf(
      { title: "12 groups of 200" },
      count(200).map((index) => `Product ${index}`),
      TWELVE,
    ),
    chartOf(
      { title: "A ranking of 200" },
      count(200).map((index) => `Customer ${index}`),
      ["Orders"],
      (index) => Math.round(9000 / (index + 3)),
    ),
  ],
});

export const GALLERY = { ordinary, forms, names, extremes, crowded } satisfies Record<string, Dashboard>;
