/** A model connected in Settings, on a file whose text looks like markup. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { Key } from "webdriverio";
import { Endpoint, MODEL, neverAnswers, refuses, runs, says } from "./endpoint";
import { orders } from "./orders";
import { skipAfterAFailure, Window } from "./window";

const window = new Window();
const endpoint = new Endpoint();
const KEY = "a-key-for-this-test";
const picture = () => `<img src='${endpoint.origin}/seen.png'>`;
const elementsMade = () => window.page.execute(() => document.querySelectorAll("main :is(img, a, marquee)").length);

beforeEach(skipAfterAFailure);
beforeAll(async () => {
  await endpoint.start();
  // With no session bus there is no keychain, so the key stays out of the real one.
  await window.launch([], { DBUS_SESSION_BUS_ADDRESS: "disabled:" });
});

afterAll(async () => {
  await window.close();
  endpoint.close();
});

test("markup in a file's names and cells stays text", async () => {
  const csv = orders([1, 2, 3]).csv.replace("Shop", "<marquee>Shop").replaceAll("Station", picture());
  await window.overviewOf(window.file("orders.csv", csv));
  await window.press("orders.csv");
  await window.press("Data");
  await window.sees(picture(), ".long-table");
  expect(await window.text(".look")).toContain("<marquee>Shop");
  expect(await window.text(".dashboard")).toContain(picture());
  expect(await elementsMade()).toBe(0);
  await window.press("Close: Data");
});

test("Settings says what would go to a remote address before anything can", async () => {
  await window.press("Connect a model");
  await (await window.field("Provider")).selectByVisibleText("OpenAI");
  await window.sees("first rows", "dialog .notice");
  expect(await window.page.$("button=Connect").isEnabled()).toBe(false);
  await window.inspect("30-settings");
});

test("the connection test names what is wrong, and then passes", async () => {
  await (await window.field("Provider")).selectByVisibleText("Another address");
  await window.fill("Address", `${endpoint.origin}/v1`);
  await window.fill("Key", KEY);
  await window.press("List its models");
  await window.sees("It offers 1 model", "dialog");
  endpoint.will(refuses(401, "Incorrect API key"), says("Ready."));
  await window.press("Test the connection");
  await window.sees("refused the key", "dialog [role=alert]");
  await window.press("Test the connection");
  await window.sees("It works", "dialog");
  await window.press("Connect");
  await window.sees(`Connected to ${MODEL}`, "dialog");
  await window.inspect("31-connected");
  await window.page.keys(Key.Escape);
  await window.sees(`Answered by ${MODEL}`);
  expect(endpoint.heard.map(({ key }) => key)).toEqual(Array(3).fill(`Bearer ${KEY}`));
  expect(endpoint.heard.map(({ body }) => body).join()).not.toContain("Harbour");
  expect(readFileSync(join(window.scratch, "settings.json"), "utf8")).not.toContain(KEY);
});

test("a reply's untraced number is marked, and its work is one click away", async () => {
  const reply = says("The largest order was **€17**, out of 98,765 visitors.");
  endpoint.will(runs("print(w.load().Total.max())"), reply, reply);
  await window.say("What was the largest order?");
  expect(await window.texts(".reply mark")).toEqual(["98,765"]);
  await window.unfold("Show the work");
  await window.sees("Total.max()", ".work");
  await window.unfold("Exactly what was sent");
  await window.find(".work .disclosure .printout");
  const [output, sent = ""] = await window.texts(".work .printout");
  expect(output).toContain("17");
  expect(JSON.parse(sent)).toEqual(JSON.parse(endpoint.heard.at(-1)?.body ?? ""));
  await window.inspect("32-show-the-work");
});

test("a reply loads no picture and leads nowhere", async () => {
  const reply = says(`See ![a picture](${endpoint.origin}/seen.png), [a link](${endpoint.origin}/) and ${picture()}`);
  endpoint.will(reply, reply);
  await window.say("Show me a picture");
  expect(await window.text(".reply")).toContain(`See a picture, a link and ${picture()}`);
  expect(await elementsMade()).toBe(0);
  expect(endpoint.heard.filter(({ path }) => !path.startsWith("/v1/"))).toEqual([]);
});

test("Stop ends a model that never answers, and a failure offers the built-in analyst", async () => {
  const [card, asked] = [await window.text(".dashboard"), endpoint.heard.length];
  endpoint.will(neverAnswers, refuses(401, "Incorrect API key"));
  await window.fill("Message", `total by product${Key.Enter}`);
  await expect.poll(() => endpoint.heard.length).toBe(asked + 1);
  await window.press("Stop");
  await window.sees("Stopped", ".alerts");

  await window.press("Ask again");
  await window.sees("refused the key", ".alerts");
  expect(await window.text(".dashboard")).toBe(card);
  await window.inspect("33-model-failed");

  await window.press("Ask the built-in analyst");
  await window.sees("Built-in analyst", ".who-answers");
  await expect.poll(() => window.saved("orders", "chats/1.jsonl").trim().split("\n").at(-1)).toContain("Croissant");
  await window.settle();
  expect((await window.texts(".said")).filter((said) => said.includes("total by product"))).toHaveLength(1);
  expect(endpoint.heard.length).toBe(asked + 2);
});
