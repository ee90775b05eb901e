/** The exported page in WebKit, over the gallery: every form, narrow and wide, light and dark. */

import { type ChildProcess, spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { remote } from "webdriverio";
import { GALLERY, MARKUP } from "../../ui/src/card/gallery";
import { PAGE_FILE, PLACEHOLDER } from "../../ui/src/export/build";
import type { Dashboard } from "../../ui/src/types/Dashboard";
import { labelFaults } from "./labels";
import { freePort } from "./window";

const scratch = mkdtempSync(join(tmpdir(), "workings-export-"));
let driver: ChildProcess;
let page: WebdriverIO.Browser;

beforeAll(async () => {
  const port = await freePort();
  driver = spawn("WebKitWebDriver", [`--port=${port}`], {
    env: { ...process.env, LC_ALL: "C" },
    stdio: "ignore",
    detached: true,
  });
  await vi.waitFor(() => fetch(`http://127.0.0.1:${port}/status`), { timeout: 60_000, interval: 100 });
  const capabilities = { browserName: "MiniBrowser", "wdio:enforceWebDriverClassic": true };
  page = await remote({ hostname: "127.0.0.1", port, logLevel: "silent", waitforTimeout: 60_000, capabilities });
});

afterAll(() => {
  if (driver.pid) process.kill(-driver.pid, "SIGKILL");
  rmSync(scratch, { recursive: true, force: true });
});

async function show(name: string, dashboard: Dashboard) {
  const file = join(scratch, `${name}.html`);
  const data = JSON.stringify({ name: MARKUP, dashboard }).replaceAll("<", "\\u003c");
  writeFileSync(
    file,
    readFileSync(PAGE_FILE, "utf8").replace(PLACEHOLDER, () => data),
  );
  await page.url(pathToFileURL(file).href);
  await page.$(".chart-plot svg").waitForExist();
  await page.$(".chart-plot:not(:has(svg))").waitForExist({ reverse: true });
}

async function redrawn() {
  await page.execute(async () => {
    await document.fonts.ready;
    await Promise.allSettled(document.getAnimations().map((animation) => animation.finished));
    for (let frame = 0; frame < 3; frame += 1) await new Promise(requestAnimationFrame);
  });
}

test.each(Object.entries(GALLERY))("%s: no label is clipped or overlapped, in any form", async (name, dashboard) => {
  await show(name, dashboard);
  expect(await page.getTitle()).toBe(MARKUP);
  expect(await page.$$("figure").length).toBe(dashboard.charts.length);
  for (const width of [380, 760]) {
    await page.execute((px) => document.querySelector("main")?.style.setProperty("width", `${px}px`), width);
    for (let form = 1; form <= 6; form += 1) {
      await page.execute((nth) => {
        for (const button of document.querySelectorAll<HTMLElement>(`.chart-forms :nth-child(${nth} of button)`))
          button.click();
      }, form);
      await redrawn();
      expect(await page.execute(labelFaults), `at ${width} px`).toEqual([]);
    }
  }
});

test("with no locale set, numbers read as in English", async () => {
  await show("plain", GALLERY.ordinary);
  expect(await page.$(".kpi-value").getText()).toBe("€48,210.50");
});

test("the page has its typeface with it, and fetches nothing", async () => {
  await show("offline", GALLERY.ordinary);
  await redrawn();
  const loaded = await page.execute(() => ({
    fonts: [...document.fonts].map((font) => font.status),
    fetched: performance.getEntriesByType("resource").filter(({ name }) => !name.startsWith("data:")).length,
  }));
  expect(loaded).toEqual({ fonts: ["loaded"], fetched: 0 });
});

test("a chart saves as a PNG of twice its size, on white even in the dark theme", async () => {
  await show("saving", GALLERY.ordinary);
  const saved = await page.execute(async () => {
    document.documentElement.dataset.theme = "dark";
    const file = await new Promise<Blob>((caught) => {
      HTMLAnchorElement.prototype.click = () => {};
      URL.createObjectURL = (blob) => {
        caught(blob as Blob);
        return "";
      };
      document.querySelector<HTMLElement>("[aria-label='Save as PNG']")?.click();
    });
    const picture = await createImageBitmap(file);
    const canvas = document.createElement("canvas").getContext("2d");
    canvas?.drawImage(picture, 0, 0);
    return { width: picture.width, corner: [...(canvas?.getImageData(2, 2, 1, 1).data ?? [])] };
  });
  expect(saved).toEqual({ width: 1536, corner: [255, 255, 255, 255] });
});

test.each(["light", "dark"])("axe finds nothing in the %s theme", async (theme) => {
  await show(theme, { ...GALLERY.names, findings: GALLERY.ordinary.findings, charts: GALLERY.forms.charts.slice(-2) });
  await page.execute((name) => document.documentElement.setAttribute("data-theme", name), theme);
  await redrawn();
  expect(
    await page.execute(`${axe.source}; return axe.run().then((found) => found.violations.map((v) => v.id))`),
  ).toEqual([]);
});
