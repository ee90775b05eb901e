/**
 * Times the real window, from an act to the painted frame that shows its result. It asserts nothing about time.
 *
 * WORKINGS_WINDOW names the binary, WORKINGS_BENCH_CSV a large table, and WORKINGS_BENCH_OUT a file for the figures.
 */

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { afterAll, beforeAll, test } from "vitest";
import { dropping, ROOT, Window } from "../window/window";

const RUNS = 5;
const LARGE_RUNS = 3;
/** A person reads a step before they act on it. */
const READING_TIME = 1500;
const TARGETS: Record<string, number> = {
  "drop to first look, 1,000 rows": 0.1,
  "drop to first look, large CSV": 0.1,
  "Analyze to first chart, sample": 0.3,
  "Analyze to finished card, sample": 1,
};

const window = new Window();
const sample = readFileSync(join(ROOT, "resources/sample/cafe-sales.csv"), "utf8").trimEnd().split("\n");
const large = process.env.WORKINGS_BENCH_CSV ?? manySales();
const measured = new Map<string, number[]>();

/** Two million rows: the sample's over and over, each with an id of its own. */
function manySales(): string {
  const rest = sample.slice(1).map((line) => line.slice(line.indexOf(",")));
  const rows = Array.from({ length: 2_000_000 }, (_, row) => `S${row}${rest[row % rest.length]}`);
  return window.file("large.csv", `${sample[0]}\n${rows.join("\n")}\n`);
}

const clicking = (selector: string) => `document.querySelector("${selector}").click();`;

/** Runs a script in the page, and records the seconds until each selector's first match is painted. */
async function time(script: string, until: Record<string, string>, stalls?: string) {
  await pause(READING_TIME);
  const [longestFrame = 0, ...seconds] = await window.page.execute<number[], [string[]]>(
    `const began = performance.now();
     let [lastFrame, longest, watching] = [began, 0, true];
     (function frame() {
       longest = Math.max(longest, performance.now() - lastFrame);
       lastFrame = performance.now();
       if (watching) setTimeout(frame, 16);
     })();
     const painted = (selector) => new Promise((done) => {
       const observer = new MutationObserver(() => {
         if (!document.querySelector(selector)) return;
         observer.disconnect();
         requestAnimationFrame(() => setTimeout(() => done(performance.now() - began)));
       });
       observer.observe(document.body, { subtree: true, childList: true, attributes: true });
     });
     const all = Promise.all(arguments[0].map(painted));
     ${script}
     return all.then((times) => ((watching = false), [longest, ...times].map((time) => time / 1000)));`,
    Object.values(until),
  );
  const record = (work: string, value = 0) => measured.set(work, [...(measured.get(work) ?? []), value]);
  for (const [index, work] of Object.keys(until).entries()) record(work, seconds[index]);
  if (stalls) record(stalls, longestFrame);
  await window.settle();
}

async function plan() {
  await window.find(".ask:enabled");
  if ((await window.text(".ask")).includes("You choose")) await window.press("You choose");
  await window.press("Give me the overview");
  await window.find(".plan[aria-busy=false]");
}

beforeAll(async () => {
  await window.launch();
  await window.page.setTimeout({ script: 300_000 });
  await window.page.$(".setup").waitForExist({ reverse: true });
});

afterAll(async () => {
  await window.close();
  const rows = [...measured].map(([work, runs]) => {
    const seconds = runs.toSorted((a, b) => a - b)[runs.length >> 1];
    return { work, seconds, runs, target: TARGETS[work] ?? null };
  });
  for (const { work, seconds, runs } of rows) {
    process.stdout.write(`${work}: ${seconds?.toFixed(3)} s (${runs.map((run) => run.toFixed(3)).join(", ")})\n`);
  }
  if (process.env.WORKINGS_BENCH_OUT) writeFileSync(process.env.WORKINGS_BENCH_OUT, JSON.stringify(rows));
});

test("a small file", { repeats: RUNS - 1 }, async () => {
  await window.press("New analysis");
  await time(dropping([window.file("small.csv", sample.slice(0, 1001).join("\n"))]), {
    "drop to first look, 1,000 rows": ".look",
  });
});

test("the sample", { repeats: RUNS - 1 }, async () => {
  await window.press("New analysis");
  await window.press("Try the sample");
  await plan();
  await time(clicking(".plan .primary"), {
    "Analyze to first chart, sample": ".chart-plot svg",
    "Analyze to finished card, sample": ".after-card",
  });
  await time(clicking("[role=switch]"), { "switching a change off, sample": "[role=switch][aria-checked=false]" });
});

test("stopping a large file", { repeats: LARGE_RUNS - 1 }, async () => {
  await window.press("New analysis");
  const stop = `(function look() {
    if (document.querySelector(".look")) { ${clicking(".composer-stop")} } else setTimeout(look, 5);
  })();`;
  await time(dropping([large]) + stop, { "drop, and Stop at the first look, to Home, large CSV": ".home" });
});

test("a large file", { repeats: LARGE_RUNS - 1 }, async () => {
  await window.press("New analysis");
  const looks = {
    "drop to first look, large CSV": ".look",
    "drop to exact figures, large CSV": ".look-aside",
    "drop to the first question, large CSV": ".ask",
  };
  await time(dropping([large]), looks, "longest stall of the page while reading, large CSV");
  await plan();
  const card = { "Analyze to finished card, large CSV": ".after-card" };
  await time(clicking(".plan .primary"), card, "longest stall of the page while analysing, large CSV");
});
