/** The card on its way out of the window, through the system's Save dialog. */

import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { labelFaults } from "./labels";
import { orders } from "./orders";
import { Window } from "./window";

const window = new Window();
const year = orders([1, 2, 3, 4, 5, 6]);
const WARNING = "Unverified: 4321; 8765 were typed";
const squeezed = (text: string) => text.replace(/\s+/g, "");

beforeAll(async () => {
  await window.launch();
  await window.overviewOf(window.file("orders.csv", year.csv));
  const planned = '\nw.chart("The plan", {"<b>May</b>": 4321, "June": 8765})\n';
  appendFileSync(join(window.home, "Analyses/orders/analysis/analysis.py"), planned);
  await window.page.refresh();
  await window.press("Run again");
  await window.find(".chart-warning");
  await window.settle();
});
afterAll(() => window.close());

test("the card's labels are clear of each other, and a typed number is marked", async () => {
  await expect.poll(() => window.page.execute(labelFaults)).toEqual([]);
  expect(await window.text(".chart-warning")).toContain(WARNING);
});

test("the PDF holds the card and nothing else, with no chart split from its title", async () => {
  await window.theme("dark");
  await window.press("Save as PDF");
  const scrolled = () => window.page.execute(() => document.querySelector(".thread-scroller")?.scrollTop);
  const place = await scrolled();
  const printed = execFileSync("pdftotext", ["-raw", await window.saveAs("card.pdf"), "-"], { encoding: "utf8" });
  const pages = printed.split("\f").map(squeezed);
  const words = [
    WARNING,
    ...(await window.texts(".dashboard-answer, .kpi-value, .change-count, .finding > :first-child")),
  ];
  for (const text of words) expect(squeezed(printed)).toContain(squeezed(text));
  for (const control of ["Show data", "Open the workbook", "New analysis"]) expect(printed).not.toContain(control);

  const charts = await window.page.execute(() =>
    [...document.querySelectorAll(".chart")].map((chart) =>
      [".chart-title", ".chart-note"].map((part) => chart.querySelector(part)?.textContent ?? ""),
    ),
  );
  const whole = ([title = "", note = ""]: string[]) =>
    pages.some((page) =>
      page
        .split(squeezed(title))
        .slice(1)
        .some((after) => after.includes(squeezed(note))),
    );
  await expect.poll(scrolled).toBe(place);
  expect(pages.length).toBeGreaterThan(2);
  expect(charts.filter((chart) => !whole(chart))).toEqual([]);
});

test("the HTML holds the results and no rows", async () => {
  await window.press("Export HTML");
  const page = readFileSync(await window.saveAs("card.html"), "utf8");
  const data = /id="data">(.*?)<\/script>/.exec(page)?.[1] ?? "";
  expect(JSON.parse(data).dashboard.answer).toBe(await window.text(".dashboard-answer"));
  expect(data).not.toMatch(/A[1-6]\d\d|</);
});

test("a chart saves as an SVG with its warning, and its text as text", async () => {
  await window.press("Save as SVG");
  const picture = readFileSync(await window.saveAs("chart.svg"), "utf8");
  expect(picture).toContain(WARNING);
  expect(picture).toContain("&lt;b&gt;May&lt;/b&gt;");
});
