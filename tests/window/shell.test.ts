/** What holds the analyses: the command line, the keyboard, restarts and the sidebar. */

import { appendFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { Key } from "webdriverio";
import { orders } from "./orders";
import { skipAfterAFailure, Window } from "./window";

const window = new Window();
const planItems = () => window.texts(".plan-text");
const listed = () => window.texts(".sidebar-list > li > .entry > button");
const focused = () => window.page.execute(() => document.activeElement?.ariaLabel);

async function type(text: string) {
  for (const key of text) await window.page.keys(key);
}

/** WebKit writes the page's storage a moment after it changes. */
function placeIsOnDisk(): boolean {
  const data = join(window.scratch, "data");
  const stores = readdirSync(data, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.includes(".localstorage"),
  );
  return stores.some((name) =>
    readFileSync(join(data, name)).toString("latin1").replaceAll("\0", "").includes("orders"),
  );
}

beforeEach(skipAfterAFailure);
beforeAll(() => window.launch([window.file("orders.csv", orders([1, 2, 3]).csv)]));
afterAll(() => window.close());

test("a file on the command line opens, and the keyboard alone takes it to a plan", async () => {
  await window.sees("orders.csv", ".look");
  await window.find(".ask:enabled");
  await window.pressByKeyboard("You choose");
  await expect.poll(focused).toBe("Message");
  await window.pressByKeyboard("Give me the overview");
  await window.find(".plan[aria-busy=false]");
  const [first, second, third, ...rest] = await planItems();
  await window.pressByKeyboard(`Move down: ${first}`);
  await expect.poll(planItems).toEqual([second, first, third, ...rest]);
  await window.settle();
  await window.page.keys(Key.Enter);
  await expect.poll(planItems).toEqual([second, third, first, ...rest]);
});

test("after a crash, the analysis opens at its plan, with its guess", async () => {
  const plan = await planItems();
  await expect.poll(placeIsOnDisk).toBe(true);
  await window.quit();
  await window.launch();
  await expect.poll(planItems).toEqual(plan);
  expect(await window.text(".guess")).toContain("Day first");
});

test("the keyboard alone goes on to the card, and completes a follow-up", async () => {
  await window.settle();
  await window.pressByKeyboard("Analyze");
  await window.find(".after-card");
  await expect.poll(focused).toBe("Message");
  await type("which");
  await window.find(".completions");
  await window.inspect("20-completions");
  const [offered = ""] = await window.texts(".completions button");
  await window.page.keys(Key.ArrowDown);
  await window.page.keys(Key.Enter);
  await window.sees(offered, ".said");
  await window.settle();
});

test("a guess says what difference it makes, and one tap corrects it", async () => {
  await window.unfold("What difference");
  await window.find(".guess .worth:not(.muted)");
  await window.press("Change to “Month first");
  await window.sees("Month first", ".settled");
  await window.settle();
  expect(await window.text(".dashboard")).toContain("December");
});

test("a script edited in another program is noticed on return, and run as it stands", async () => {
  appendFileSync(join(window.home, "Analyses/orders/analysis/analysis.py"), 'w.caveat("Closed for repairs in May")\n');
  await window.page.execute(() => dispatchEvent(new Event("focus")));
  await window.press("Run again");
  await window.sees("Closed for repairs in May", ".dashboard");
  await window.settle();
});

test("a table pasted in the chat becomes another table, and on Home a new analysis", async () => {
  await window.paste("Shop\tManager\nHarbour\tAna\nMarket\tBo\nStation\tCy\n");
  await window.press("Use it as another table");
  await window.sees("3 rows · 2 columns", ".look");
  await window.settle();
  await window.press("New analysis");
  await window.paste("Fruit\tKilos\nPear\t3\nPlum\t5\n");
  await window.sees("2 rows · 2 columns", ".look");
  await expect.poll(listed).toEqual(["Pasted table", "orders"]);
});

test("a chat is found by what was said in it", async () => {
  await (await window.find(".sidebar button[title=orders]")).click();
  await window.find(".after-card");
  await window.settle();
  await window.press("New chat");
  await expect.poll(() => window.texts(".said")).toEqual([]);
  await window.say("zebra crossings");
  await window.press("New analysis");
  await window.fill("Search", "ZEBRA");
  await expect.poll(listed).toEqual(["orders"]);
  await window.inspect("21-search");
  await window.press("zebra crossings");
  await window.sees("zebra crossings", ".said");
  await window.settle();
  await (await window.field("Search")).addValue(Key.Escape);
});

test("an analysis is renamed, and another moved to the trash", async () => {
  await window.pressByKeyboard("More for orders");
  await window.press("Rename");
  await window.fill("New name for orders", `Spring${Key.Enter}`);
  await window.sees("Spring", "h1");
  expect(window.saved("Spring", "report.md")).toContain("€");

  await window.pressByKeyboard("More for Pasted table");
  await window.press("Move to the trash");
  await expect.poll(listed).toEqual(["Spring"]);
  expect(existsSync(join(window.scratch, "data/Trash/files/Pasted table/analysis.json"))).toBe(true);
});
