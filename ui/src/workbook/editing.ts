/** One opening of the workbook: it saves edits as they are made, and notices when the file changes under it. */

import type { Model } from "@ironcalc/workbook";
import { beforeClosing } from "../engine";
import { failureText } from "../format";
import { toBase64 } from "./base64";
import { ask, type ReplyOf } from "./commands";
import { finishTyping, isTyping } from "./manners";

/** IronCalc announces no edits, so it is asked. */
const ASK_MS = 200;
const CHECK_MS = 1500;

export type Saving = { state: "saved" | "saving" } | { state: "failed"; why: string };

export interface Listener {
  saving(saving: Saving): void;
  /** The file has changed. `kept` is where edits went that were not yet in it. */
  outdated(kept: string | null): void;
}

export class Editing {
  private readonly history: string[] = [];
  /** What IronCalc answers when there has been no edit. */
  private readonly nothing: string;
  /** How much of the history the last save tried, and how much is on disk. */
  private tried = 0;
  private saved = 0;
  private checked = Date.now();
  private ended = false;
  /** The save in progress, which the next must wait for. */
  private saving: Promise<void> = Promise.resolve();
  /** How long the history was when the window last stayed open for its sake. */
  private warned = 0;
  private readonly letWindowClose = beforeClosing(() => this.isReadyToQuit());

  constructor(
    readonly analysis: string,
    readonly opened: ReplyOf<"opened">,
    readonly model: Model,
    private readonly listener: Listener,
  ) {
    this.nothing = toBase64(model.flushSendQueue());
    void this.watch();
  }

  /** After a save has failed. */
  retry() {
    this.tried = this.saved;
  }

  /** Saves what is left, and lets go of the file. */
  async close() {
    this.ended = true;
    await this.saveAll();
    this.letWindowClose();
    await ask(this.analysis, { type: "close", editor: this.opened.editor }, "done");
  }

  /** Edits that cannot be saved keep the window open once, so that the user sees why. */
  private async isReadyToQuit(): Promise<boolean> {
    finishTyping();
    await this.saveAll();
    const isReady = !this.isAhead() || this.warned === this.history.length;
    this.warned = this.history.length;
    return isReady;
  }

  private async saveAll() {
    await this.saving;
    this.retry();
    await this.save();
  }

  private async watch() {
    while (!this.ended) {
      await this.save();
      await this.check();
      await new Promise((done) => setTimeout(done, ASK_MS));
    }
  }

  /** Whether there are edits that the file lacks. */
  private isAhead(): boolean {
    const step = toBase64(this.model.flushSendQueue());
    if (step !== this.nothing) this.history.push(step);
    return this.history.length > this.saved;
  }

  private save(): Promise<void> {
    this.saving = this.saving.then(() => this.saveNow());
    return this.saving;
  }

  private async saveNow() {
    if (!this.isAhead() || this.tried === this.history.length) return;
    this.tried = this.history.length;
    this.listener.saving({ state: "saving" });
    const edited = { model: toBase64(this.model.toBytes()), history: [...this.history] };
    try {
      const { kept } = await ask(this.analysis, { type: "save", editor: this.opened.editor, ...edited }, "saved");
      this.saved = edited.history.length;
      if (!this.isAhead()) this.listener.saving({ state: "saved" });
      if (kept) this.outdate(kept);
    } catch (thrown) {
      this.listener.saving({ state: "failed", why: failureText(thrown) });
    }
  }

  private async check() {
    if (this.ended || Date.now() - this.checked < CHECK_MS) return;
    this.checked = Date.now();
    const reply = await ask(this.analysis, { type: "check", editor: this.opened.editor }, "checked").catch(() => null);
    // With edits waiting or being typed, the next save finds the same and keeps them.
    if (reply?.current === false && !this.isAhead() && !isTyping()) this.outdate(null);
  }

  private outdate(kept: string | null) {
    this.ended = true;
    this.listener.outdated(kept);
  }
}
