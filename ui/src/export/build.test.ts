// @vitest-environment node

import { readFileSync, writeFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { buildPage, PAGE_FILE, PLACEHOLDER, sha256 } from "./build";

let page = "";
beforeAll(async () => {
  page = await buildPage();
  if (process.env.UPDATE_EXPORT) writeFileSync(PAGE_FILE, page);
}, 120_000);

test("the committed page is what the source builds", () => {
  expect(sha256(readFileSync(PAGE_FILE, "utf8")), "run `npm run export` and commit the result").toBe(sha256(page));
});

test("the page has one place for its data and loads nothing", () => {
  expect(page.split(PLACEHOLDER).length).toBe(2);
  expect(page.includes("default-src 'none'")).toBe(true);
  expect(/<(script|link|img)[^>]* (src|href)=/.test(page)).toBe(false);
});

test("the page carries the notices of the libraries in it", () => {
  const notices = page.slice(page.lastIndexOf("<!--"));
  for (const library of ["@observablehq/plot", "d3-scale", "lucide-react", "preact", "Open Font License"])
    expect(notices).toContain(library);
  expect(notices).toContain("Permission is hereby granted");
});
