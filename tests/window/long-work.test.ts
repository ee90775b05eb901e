/** Work that takes a while: the window says so, stays usable, and can stop it. */

import { appendFileSync, existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { orders } from "./orders";
import { dropping, skipAfterAFailure, Window } from "./window";

const window = new Window();
const analyses = join(window.home, "Analyses");
const inFolder = (file: string) => join(analyses, "orders", file);

beforeEach(skipAfterAFailure);
beforeAll(async () => {
  await window.launch();
  await window.overviewOf(window.file("orders.csv", orders([1, 2, 3]).csv));
});
afterAll(() => window.close());

test("a large file shows its start and its progress, and Stop leaves nothing of it", async () => {
  const large = window.file("large.csv", `Shop,Total\n${"Quay,10\nHill,25\n".repeat(4_000_000)}`);
  await window.press("New analysis");
  // From inside the page, since the file could be read whole between two commands of the driver.
  const seen = await window.page.execute(`${dropping([large])}
    return new Promise((done) => new MutationObserver((_, observer) => {
      if (!document.querySelector(".look") || !document.querySelector(".thread progress")) return;
      observer.disconnect();
      done(document.querySelector(".thread").textContent);
      document.querySelector(".composer-stop").click();
    }).observe(document.body, { subtree: true, childList: true }));`);
  expect(seen).toMatch(/Blanks so far.*Reading your data/);
  await window.find(".home");
  expect(readdirSync(analyses)).toEqual(["orders"]);
});

test("while a script runs on, the data can be read, and Stop brings the last card back", async () => {
  const answer = JSON.parse(window.saved("orders", "dashboard.json")).answer;
  appendFileSync(inFolder("analysis/analysis.py"), "import time; time.sleep(1000)\n");
  await (await window.find(".sidebar button[title=orders]")).click();
  await window.press("Run again");
  await window.find(".dashboard[aria-busy=true] .chart");
  await window.press("Data");
  await window.sees("A100", ".long-table");
  await window.press("Close: Data");
  await window.press("Stop");
  await window.sees("Stopped", ".alerts");
  expect(await window.text(".dashboard-answer")).toBe(answer);
});

test("a workbook that is slow to write says so behind the card, and can be stopped", async () => {
  // With the cache gone, the card's script must run again for the workbook, and it is made to take its time.
  appendFileSync(inFolder("versions/1/analysis/analysis.py"), "import time; time.sleep(1000)\n");
  for (const file of [".cache/runs", "results.xlsx"]) rmSync(inFolder(file), { recursive: true });
  await (await window.find(".sidebar button[title=orders]")).click();
  await window.sees("Writing the workbook", ".chore");
  await window.inspect("30-writing");
  await window.press("Stop");
  await window.sees("results.xlsx is not up to date", ".alerts");
  expect(existsSync(inFolder("results.xlsx"))).toBe(false);
});
