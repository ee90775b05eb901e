/** `results.xlsx` beside the chat, one step a test. */

import { appendFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Key } from "webdriverio";
import { orders } from "./orders";
import { Window } from "./window";
import { cells, parts, replaceText, texts } from "./xlsx";

const window = new Window();
const year = orders([1, 2, 3, 4, 5, 6]);
const folder = join(window.home, "Analyses/orders");
const file = join(folder, "results.xlsx");
const kept = () => readdirSync(join(folder, "versions/kept")).map((name) => join(folder, "versions/kept", name));
const selectedCell = () =>
  window.text(".ic-formula-bar-editor-wrapper textarea + *, .ic-formula-bar-editor-wrapper > * > div");

beforeAll(async () => {
  await window.launch();
  await window.overviewOf(window.file("orders.csv", year.csv));
});
afterAll(() => window.close());

/** One key at a time: the first opens the cell's editor, which must be there for the next. */
async function type(...keys: string[]) {
  for (const key of keys.flatMap((text) => [...text])) await window.page.keys(key);
}

async function openSheet(name: string) {
  await (await window.find(`//*[@class="ic-sheet-tab-name"][.="${name}"]`)).click();
  await window.page.keys([Key.Control, Key.Home]);
}

test("the workbook opens beside the chat", async () => {
  await window.press("Open the workbook");
  await window.find(".ic-sheet-tab");
  expect(await window.texts(".ic-sheet-tab-name")).toEqual(expect.arrayContaining(["Data", "Answer", "Changes"]));
  await window.screenshot("workbook");
  expect(await window.accessibilityFaults()).toEqual([]);
});

test("an edit is found on disk, with the native charts still there, and so is its undoing", async () => {
  const charts = (await parts(file, "xl/charts/")).length;
  expect(charts).toBeGreaterThan(0);
  await openSheet("Data");
  await type(Key.ArrowDown, "Checked", Key.Enter, "Slip", Key.Enter);
  await expect.poll(() => texts(file)).toContain(">Slip<");
  await window.page.keys([Key.Control, "z"]);
  await expect.poll(() => texts(file)).not.toContain(">Slip<");
  expect(await texts(file)).toContain(">Checked<");
  expect(await parts(file, "xl/charts/")).toHaveLength(charts);
});

test("Alt with Down or Up shows the next sheet or the one before", async () => {
  const shown = () => window.text(".ic-sheet-tab[aria-current=true]");
  await window.page.keys([Key.Alt, Key.ArrowDown]);
  await expect.poll(shown).toBe("Answer");
  await window.page.keys([Key.Alt, Key.ArrowUp]);
  await expect.poll(shown).toBe("Data");
});

test("a sheet of the user's own computes its formula, and F6 leaves the grid", async () => {
  await window.press("Add sheet");
  await type("=sum(Data!E:E)", Key.Enter);
  await expect.poll(() => cells(file)).toContain(`<f>SUM(Data!E:E)</f><v>${year.sales}</v>`);
  await type(Key.F6);
  expect(await window.text(":focus")).toBe("Open in Excel");
});

test("a new run carries that sheet over, and keeps the edited workbook with a notice", async () => {
  await (await window.find("[role=switch]")).click();
  await window.sees("results.xlsx had been edited", ".alerts");
  expect(await window.text(".alerts")).toContain("Open it");
  expect(await cells(file)).toContain(`<f>SUM(Data!E:E)</f><v>${year.sales + year.repeated}</v>`);
  expect(await texts(file)).not.toContain(">Checked<");
  expect(await Promise.all(kept().map(texts))).toEqual([expect.stringContaining(">Checked<")]);
  await window.find(".ic-sheet-tab");
  await window.theme("dark");
  await window.screenshot("workbook-after-a-run");
  await window.theme("light");
});

test("an edit made elsewhere is shown, without taking the keyboard from the chat", async () => {
  await openSheet("Data");
  await (await window.find("textarea[aria-label=Message]")).click();
  await type("half a ");
  await replaceText(file, "Order id", "Ticket");
  await expect.poll(selectedCell).toBe("Ticket");
  await type("thought");
  expect(await window.page.$("textarea[aria-label=Message]").getValue()).toBe("half a thought");
});

test("when both sides edit at once, the other program's file stays and this side's is kept", async () => {
  await openSheet("Data");
  await type(Key.ArrowDown, "Mine");
  await replaceText(file, "Ticket", "Theirs");
  await type(Key.Enter);
  await expect.poll(() => window.text(".workbook .notice")).toContain("yours is kept as versions/kept/");
  expect(await texts(file)).toContain(">Theirs<");
  expect((await Promise.all(kept().map(texts))).join()).toContain(">Mine<");
});

test("it fits a window 900 px wide", async () => {
  await window.resize(900, 700);
  await openSheet("Answer");
  await window.screenshot("workbook-narrow");
  expect(await window.overflowing()).toEqual([]);
});

test("a sheet too large to edit is read-only, and scrolls to its last row", async () => {
  const large = window.file("large.csv", "Order id,Shop,Cups,Total,Day\n");
  appendFileSync(
    large,
    Array.from({ length: 51_000 }, (_, n) => `A${n},Shop ${n % 3},${n % 4},${n % 17},2025-0${(n % 9) + 1}-15\n`).join(
      "",
    ),
  );
  await window.resize(1280);
  await window.press("Close: Workbook");
  await window.press("New analysis");
  await window.drop(large);
  for (const words of ["Give me the overview", "Analyze", "Open the workbook"]) await window.press(words);
  await window.find(".workbook .long-table");
  expect(await window.text(".workbook-foot")).toContain("With 51,000 rows, this sheet is too large to edit here");
  await window.page.execute(() => document.querySelector(".workbook .long-table")?.scrollTo(0, 1e9));
  await expect.poll(() => window.text(".workbook tbody")).toContain("A50999");
  await window.screenshot("workbook-large");
  expect(await window.accessibilityFaults()).toEqual([]);
}, 300_000);

test("closing the window saves the last edits, even a cell that is still being typed", async () => {
  await window.press("Close: Workbook");
  await (await window.find(".sidebar button[title=orders]")).click();
  await window.press("Open the workbook");
  await openSheet("Data");
  await type(Key.ArrowDown, "Last", Key.Enter, "Word");
  await window.closeByButton();
  expect(await texts(file)).toMatch(/>Last<.*>Word</s);
});
