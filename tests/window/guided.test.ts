/** From a dropped file to the finished card and next month's, one step a test. */

import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { orders } from "./orders";
import { skipAfterAFailure, Window } from "./window";

const window = new Window();
const [year, july] = [orders([1, 2, 3, 4, 5, 6]), orders([7])];
const planItems = () => window.texts(".plan-text");
const dashboard = () => JSON.parse(window.saved("orders", "dashboard.json"));
const euros = (amount: number) => `€${amount.toLocaleString("en")}`;

async function cardShows(sales: number) {
  await window.sees(euros(sales), ".kpi-value");
  await window.settle();
}

beforeEach(skipAfterAFailure);
beforeAll(() => window.launch());
afterAll(() => window.close());

test("a file that is not data is told so, on Home", async () => {
  await window.screenshot("01-home");
  await window.drop(window.file("letter.pdf", "%PDF-1.7\n"));
  await window.sees("PDF", ".home [role=alert]");
  await window.inspect("02-refused");
});

test("a dropped file gets its first look and the check question", async () => {
  await window.drop(window.file("orders.csv", year.csv));
  await window.sees(`${year.rows} rows · 5 columns · separated by semicolons`, ".look");
  await window.sees("You choose", ".ask");
  await window.inspect("03-check");
});

test("tapping an answer leads to the questions", async () => {
  await window.press("Day first");
  await window.sees("What would you like to find out?", ".ask");
  expect(await window.text(".settled")).toContain("Day first");
  expect((await window.texts(".choices button")).length).toBeGreaterThanOrEqual(3);
  await window.inspect("04-questions");
});

test("a column is renamed in the first look", async () => {
  await window.press("Correct it");
  await window.fill("Shop: name", "Branch");
  await window.inspect("05-corrections");
  await window.press("Read it this way");
  await window.sees("Branch", ".look-columns");
});

test("the plan is edited by chatting", async () => {
  await window.press("Give me the overview");
  await window.find(".plan");
  const drafted = await planItems();
  await window.say("drop the second one");
  expect(await planItems()).toEqual(drafted.toSpliced(1, 1));
  await window.say("add total by month");
  expect((await planItems()).at(-1)).toMatch(/month/i);
  await window.inspect("06-plan");
});

test("the plan is reordered and shortened by hand", async () => {
  const [first, second, third, ...rest] = await planItems();
  await window.press(`Move up: ${third}`);
  await expect.poll(planItems).toEqual([first, third, second, ...rest]);
  await window.settle();
  await window.press(`Remove: ${second}`);
  await expect.poll(planItems).toEqual([first, third, ...rest]);
  expect(window.saved("orders", "plan.md")).not.toContain(second);
});

test("Analyze ends in a card whose figures are the file's", async () => {
  await window.press("Analyze");
  await cardShows(year.sales);
  const card = await window.text(".card-turn");
  expect(card).toContain(`${year.rows - 1} of ${year.rows} rows`);
  expect(dashboard().charts.length).toBeGreaterThan(0);
  for (const chart of dashboard().charts) expect(card).toContain(chart.title);
  await window.inspect("07-card");
});

test("a change opens onto its row and its worth, and switched off and on it gives the same card", async () => {
  const [shown, saved] = [await window.text(".dashboard"), dashboard()];
  const flip = (selector: string) => window.page.$(selector).click();
  await flip("button.change-words");
  await window.sees(`would be ${euros(year.sales + year.repeated)}`, ".worth");
  await window.sees("A100", ".change-details");
  await window.inspect("08-change");
  await flip("button.change-words");

  await flip("[role=switch]");
  await cardShows(year.sales + year.repeated);
  await flip("[role=switch]");
  await cardShows(year.sales);
  expect(await window.text(".dashboard")).toBe(shown);
  expect(dashboard()).toEqual(saved);
});

test("next month's file is added with the same script, and the card says how its figures moved", async () => {
  const script = window.saved("orders", "analysis/analysis.py");
  await window.drop(window.file("july.csv", july.csv));
  await window.find("dialog");
  await window.inspect("09-new-data");
  await window.press("Add to the data");
  await cardShows(year.sales + july.sales);
  const moved = ((100 * july.sales) / year.sales).toFixed(1);
  expect(await window.text(".kpi")).toContain(`+${moved}% from ${euros(year.sales)}`);
  expect(window.saved("orders", "analysis/analysis.py")).toBe(script);
});

test("a renamed column stops the run by its name, and one tap says that it is the same", async () => {
  await window.drop(window.file("other.csv", july.csv.replace("Total", "Takings")));
  await window.press("Replace the data");
  await window.sees("Total", ".alerts [role=alert]");
  await cardShows(year.sales + july.sales);
  await window.inspect("10-missing-column");
  await window.press("Use “Takings” as “Total”");
  await cardShows(july.sales);
});

test("at 900 px, an earlier version is compared and restored", async () => {
  await window.resize(900, 700);
  expect(await window.overflowing()).toEqual([]);
  await window.press("Versions");
  await window.unfold("Compare with");
  await window.sees(euros(july.sales), ".compared");
  await window.inspect("11-versions");
  await window.press("Restore version 1");
  await cardShows(year.sales);
});

test("at 900 px, the whole table scrolls to its last row, and the script is highlighted", async () => {
  await window.press("Data");
  await window.find(".distribution > div");
  await window.page.execute(() => document.querySelector(".long-table")?.scrollTo(0, 1e9));
  await window.sees("A647", ".long-table");
  await window.inspect("12-data");
  await window.press("Script");
  await window.sees("w.load()", ".pane");
  await window.inspect("13-script");
});
