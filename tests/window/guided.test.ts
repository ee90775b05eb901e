/** From a dropped file to the finished card, one step a test. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { orders } from "./orders";
import { Window } from "./window";

const window = new Window();
const year = orders([1, 2, 3, 4, 5, 6]);
const planItems = () => window.texts(".plan-text");

beforeAll(() => window.launch());
afterAll(() => window.close());

test("a file that is not data is told so, on Home", async () => {
  await window.screenshot("01-home");
  await window.drop(window.file("letter.pdf", "%PDF-1.7\n"));
  await expect.poll(() => window.text(".home [role=alert]")).toContain("PDF");
  await window.screenshot("02-refused");
  expect(await window.accessibilityFaults()).toEqual([]);
});

test("a dropped file gets its first look and the check question", async () => {
  await window.drop(window.file("orders.csv", year.csv));
  await expect.poll(() => window.text(".look")).toContain(`${year.rows} rows · 5 columns · separated by semicolons`);
  await expect.poll(() => window.text(".ask")).toContain("You choose");
  await window.screenshot("03-check");
  expect(await window.accessibilityFaults()).toEqual([]);
});

test("tapping an answer leads to the questions", async () => {
  await window.settle();
  await window.page.$(".choices button").click();
  await expect.poll(() => window.text(".ask")).toContain("What would you like to find out?");
  expect((await window.texts(".choices button")).length).toBeGreaterThanOrEqual(3);
  await window.screenshot("04-questions");
  expect(await window.accessibilityFaults()).toEqual([]);
});

test("the plan is edited by chatting", async () => {
  await window.press("Give me the overview");
  await window.find(".plan");
  const drafted = await planItems();
  await window.screenshot("05-plan");
  await window.say("drop the second one");
  await expect.poll(planItems).toEqual(drafted.toSpliced(1, 1));
  await window.screenshot("06-plan-edited");
  expect(await window.accessibilityFaults()).toEqual([]);
});

test("Analyze ends in a card whose figures are the file's", async () => {
  await window.press("Analyze");
  await window.find(".card-turn");
  await window.settle();
  await window.screenshot("07-card");
  const card = await window.text(".card-turn");
  expect(card).toContain(`€${year.sales.toLocaleString("en")}`);
  expect(card).toContain(`${year.rows - 1} of ${year.rows} rows`);
  const dashboard = JSON.parse(readFileSync(join(window.home, "Analyses/orders/dashboard.json"), "utf8"));
  expect(dashboard.charts.length).toBeGreaterThan(0);
  for (const chart of dashboard.charts) expect(card).toContain(chart.title);
  await window.theme("dark");
  await window.screenshot("08-card-dark");
});
