/** Starts the real window under WebKitWebDriver, and does to it what a user does. */

import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import axe from "axe-core";
import { expect, type TestContext, vi } from "vitest";
import { Key, remote } from "webdriverio";

export const ROOT = resolve(import.meta.dirname, "../..");
const PROGRAM = process.env.WORKINGS_WINDOW ?? join(ROOT, "target/debug/workings-app");
const SCREENSHOTS = join(ROOT, "screenshots");
/** The first run may have to prepare Python. */
const PATIENCE = 100_000;

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** A script that calls the page's listeners as Tauri does, for what WebDriver cannot do from the desktop. */
function emitting(event: string, payload: unknown): string {
  return `const event = "${event}";
    const ids = Object.getOwnPropertyNames(window.__internal_unstable_listeners_object_id__[event]);
    window.__internal_unstable_listeners_function_id__({ event, payload: ${JSON.stringify(payload)} }, ids);`;
}

export const dropping = (paths: string[]) => emitting("tauri://drag-drop", { paths, position: { x: 600, y: 400 } });

/** For tests that each go on from the last: after a failure, the rest would only wait in vain. */
export function skipAfterAFailure({ task, skip }: TestContext) {
  if (task.file.tasks.some((earlier) => earlier.result?.state === "fail")) skip();
}

export class Window {
  readonly scratch = mkdtempSync(join(tmpdir(), "workings-window-"));
  readonly home = join(this.scratch, "home");
  page!: WebdriverIO.Browser;
  private driver!: ChildProcess;

  async launch(args: string[] = [], env: NodeJS.ProcessEnv = {}) {
    const port = await freePort();
    this.driver = spawn("WebKitWebDriver", [`--port=${port}`], {
      env: {
        ...process.env,
        TAURI_WEBVIEW_AUTOMATION: "true",
        WORKINGS_HOME: this.home,
        WORKINGS_SETTINGS: join(this.scratch, "settings.json"),
        XDG_DATA_HOME: join(this.scratch, "data"),
        ...env,
      },
      stdio: "ignore",
      detached: true,
    });
    await vi.waitFor(() => fetch(`http://127.0.0.1:${port}/status`), { timeout: 20_000, interval: 100 });
    this.page = await remote({
      hostname: "127.0.0.1",
      port,
      logLevel: "silent",
      waitforTimeout: PATIENCE,
      capabilities: { "webkitgtk:browserOptions": { binary: PROGRAM, args }, "wdio:enforceWebDriverClassic": true },
    });
    await this.find("main");
  }

  /** Ends the app, the way a crash would. */
  async quit() {
    if (!this.driver.pid) return;
    process.kill(-this.driver.pid, "SIGKILL");
    await once(this.driver, "exit");
  }

  async close() {
    await this.quit();
    rmSync(this.scratch, { recursive: true, force: true, maxRetries: 3 });
  }

  file(name: string, content: string): string {
    const path = join(this.scratch, name);
    writeFileSync(path, content);
    return path;
  }

  async drop(...paths: string[]) {
    await this.page.execute(dropping(paths));
  }

  /** Presses the window's own close button, and waits until the app has gone. */
  async closeByButton() {
    await this.page.execute(`setTimeout(() => { ${emitting("tauri://close-requested", null)} })`);
    await vi.waitFor(() => expect(this.page.getTitle()).rejects.toThrow(), { timeout: PATIENCE });
  }

  async paste(text: string) {
    await this.page.execute((pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      document.activeElement?.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  /** Answers the system's Save dialog, which is outside the page. */
  async saveAs(name: string): Promise<string> {
    const path = join(this.scratch, name);
    const xdotool = (...args: string[]) => promisify(execFile)("xdotool", args, { timeout: 20_000 });
    await xdotool("search", "--sync", "--onlyvisible", "--name", "^Save as$", "windowfocus", "--sync");
    await xdotool("key", "ctrl+a", "type", path);
    await xdotool("key", "Return");
    await this.find(`//*[@class="toast"][contains(., "${path}")]`);
    return path;
  }

  /** From Home to the finished card, taking every default. */
  async overviewOf(file: string) {
    await this.drop(file);
    await this.press("You choose");
    await this.press("Give me the overview");
    await this.press("Analyze");
    await this.find(".after-card");
    await this.settle();
  }

  async find(selector: string) {
    await this.page.$(selector).waitForExist();
    return this.page.$(selector);
  }

  /** Presses the button whose words or label contain this. */
  async press(words: string) {
    const named = `[contains(normalize-space(), "${words}") or contains(@aria-label, "${words}")]`;
    const usable = "[not(@disabled or ancestor::fieldset[@disabled])][ancestor::dialog or not(//dialog)]";
    await (await this.find(`(//button${named}${usable})[last()]`)).click();
  }

  /** Reaches the button with Tab, and presses Enter. */
  async pressByKeyboard(words: string) {
    const focused = () => {
      const button = document.activeElement?.closest("button");
      return button?.ariaLabel ?? button?.textContent?.trim();
    };
    for (let tabs = 0; tabs < 100; tabs += 1) {
      if ((await this.page.execute(focused)) === words) return this.page.keys(Key.Enter);
      await this.page.keys(Key.Tab);
    }
    throw new Error(`Tab does not reach “${words}”`);
  }

  async say(text: string) {
    await this.settle();
    await this.fill("Message", text);
    await this.page.keys(Key.Enter);
    await this.sees(text, ".said");
    await this.settle();
  }

  /** Types into the field with this label, in the place of what it holds. */
  async fill(label: string, text: string) {
    await (await this.field(label)).click();
    await this.page.keys([Key.Ctrl, "a"]);
    await (await this.field(label)).addValue(text);
  }

  field(label: string) {
    return this.find(`//*[@aria-label="${label}" or @id=//label[starts-with(., "${label}")]/@for]`);
  }

  /** Opens the folded part whose summary contains this. */
  async unfold(words: string) {
    await (await this.find(`(//summary[contains(normalize-space(), "${words}")])[last()]`)).click();
  }

  /** Waits until no command is working. */
  async settle() {
    await this.page.$(".composer-stop").waitForExist({ reverse: true });
  }

  texts(selector: string): Promise<string[]> {
    return this.page.execute((all) => [...document.querySelectorAll(all)].map((e) => e.textContent ?? ""), selector);
  }

  async text(selector = "main"): Promise<string> {
    return (await this.texts(selector)).join("\n");
  }

  /** A file of an analysis, as it is on disk. */
  saved(analysis: string, file: string): string {
    return readFileSync(join(this.home, "Analyses", analysis, file), "utf8");
  }

  /** Waits until the text of the parts named holds these words. */
  async sees(words: string, selector = "main") {
    await expect.poll(() => this.text(selector), { timeout: PATIENCE }).toContain(words);
  }

  async resize(width: number, height = 860) {
    await this.page.setWindowSize(width, height);
    await this.page.waitUntil(async () => (await this.page.execute(() => window.innerWidth)) === width);
  }

  async theme(theme: "light" | "dark") {
    await this.page.execute((name) => document.documentElement.setAttribute("data-theme", name), theme);
  }

  /** Waits for entrances to end, and two frames more, without which WebKit shows the frame before. */
  async still() {
    await this.page.execute(async () => {
      const ending = document.getAnimations().filter((a) => a.effect?.getTiming().iterations !== Infinity);
      await Promise.allSettled(ending.map((animation) => animation.finished));
      await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    });
  }

  /** The parts of the window that are wider than their room. */
  overflowing(): Promise<string[]> {
    return this.page.execute(() =>
      [...document.querySelectorAll(".app, .top-bar, .analysis-body, .thread-scroller, .pane")]
        .filter((part) => part.scrollWidth > part.clientWidth)
        .map((part) => part.className),
    );
  }

  /** What axe-core finds wrong with the page, in either theme. */
  async accessibilityFaults(): Promise<string[]> {
    const faults: string[] = [];
    await this.page.execute(`if (!window.axe) { ${axe.source} }`);
    for (const theme of ["dark", "light"] as const) {
      await this.theme(theme);
      await this.still();
      const { violations } = await this.page.execute<axe.AxeResults, []>(
        `return axe.run({ resultTypes: ["violations"] })`,
      );
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      faults.push(...serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${theme}, ${id}: ${html}`)));
    }
    return faults;
  }

  /** Keeps a picture of this state, which must fit the window and pass axe-core. */
  async inspect(name: string) {
    await this.screenshot(name);
    expect(await this.overflowing()).toEqual([]);
    expect(await this.accessibilityFaults()).toEqual([]);
  }

  async screenshot(name: string) {
    await this.still();
    mkdirSync(SCREENSHOTS, { recursive: true });
    await this.page.saveScreenshot(join(SCREENSHOTS, `${name}.png`));
  }
}

declare global {
  namespace WebdriverIO {
    interface Capabilities {
      "webkitgtk:browserOptions"?: { binary: string; args: string[] };
    }
  }
}
