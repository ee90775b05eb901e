/** The one module that knows Tauri. Everything else asks the engine through these functions. */

import { Channel, invoke } from "@tauri-apps/api/core";
import { getCurrentWebview } from "@tauri-apps/api/webview";
import { open } from "@tauri-apps/plugin-dialog";
import type { Action } from "./types/Action";
import type { Command } from "./types/Command";
import type { Event } from "./types/Event";
import type { Problem } from "./types/Problem";
import type { Reply } from "./types/Reply";

/** Settles only after the last event was heard. Rejects with a `Problem`. */
export async function send(command: Command, hear: (event: Event) => void = () => {}): Promise<Reply> {
  const events = new Channel<Event | null>();
  const heardAll = new Promise<void>((resolve) => {
    events.onmessage = (event) => (event ? hear(event) : resolve());
  });
  try {
    const reply = await invoke<Reply>("send", { command, events });
    await heardAll;
    return reply;
  } catch (thrown) {
    // Anything but a `Problem` means that the command never began, so no event will come.
    if (isProblem(thrown)) await heardAll;
    throw asProblem(thrown);
  }
}

export function act(analysis: string, action: Action, hear?: (event: Event) => void): Promise<Reply> {
  return send({ type: "in", analysis, action }, hear);
}

function isProblem(thrown: unknown): thrown is Problem {
  return typeof thrown === "object" && thrown !== null && !(thrown instanceof Error) && "code" in thrown;
}

/** Whatever was thrown, in the form that the window shows. */
export function asProblem(thrown: unknown): Problem {
  if (isProblem(thrown)) return thrown;
  return { code: "failed", message: thrown instanceof Error ? thrown.message : String(thrown) };
}

/** Every file is offered: the reader goes by content, and says so when a file is not data. */
export async function chooseFiles(): Promise<string[]> {
  return (await open({ title: "Choose your data", multiple: true })) ?? [];
}

/** Returns the function that stops listening. */
export function watchDrops(hover: (over: boolean) => void, drop: (paths: string[]) => void): () => void {
  const listening = getCurrentWebview().onDragDropEvent(({ payload }) => {
    if (payload.type === "over") return;
    hover(payload.type === "enter" && payload.paths.length > 0);
    if (payload.type === "drop" && payload.paths.length > 0) drop(payload.paths);
  });
  return () => void listening.then((stop) => stop());
}
