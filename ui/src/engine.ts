/** The one module that knows Tauri. Everything else asks the engine through these functions. */

import { Channel, invoke } from "@tauri-apps/api/core";
import { getCurrentWebview } from "@tauri-apps/api/webview";
import { getCurrentWindow } from "@tauri-apps/api/window";
import { failureText } from "./format";
import type { Command } from "./types/Command";
import type { Event } from "./types/Event";
import type { Problem } from "./types/Problem";
import type { Query } from "./types/Query";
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

type ValueOf<Tagged, Kind> = Tagged extends { type: Kind; value: infer Value } ? Value : never;

/** The value of a reply that can only be of this kind. */
export function unwrap<Tagged extends { type: string; value?: unknown }, Kind extends Tagged["type"]>(
  reply: Tagged,
  kind: Kind,
) {
  if (reply.type !== kind) throw new Error(`The engine gave “${reply.type}” in the place of “${kind}”.`);
  return reply.value as ValueOf<Tagged, Kind>;
}

export async function request<Kind extends Reply["type"]>(command: Command, kind: Kind) {
  return unwrap(await send(command), kind);
}

export function query<Kind extends Reply["type"]>(analysis: string, query: Query, kind: Kind) {
  return request({ type: "query", analysis, query }, kind);
}

function isProblem(thrown: unknown): thrown is Problem {
  return typeof thrown === "object" && thrown !== null && !(thrown instanceof Error) && "code" in thrown;
}

/** Whatever was thrown, in the form that the window shows. */
export function asProblem(thrown: unknown): Problem {
  if (isProblem(thrown)) return thrown;
  return { code: "failed", message: failureText(thrown) };
}

/** The files named on the command line, the first time it is asked. */
export function takeGivenFiles(): Promise<string[]> {
  return invoke("take_given_files");
}

export function chooseFiles(): Promise<string[]> {
  return invoke("choose_files");
}

/** This and the two below ask where, and give the path, or null if the user cancels. */
export function choosePlace(name: string): Promise<string | null> {
  return invoke("choose_place", { name });
}

export function saveFile(name: string, bytes: Uint8Array): Promise<string | null> {
  return invoke("save_file", { name, bytes });
}

export function savePdf(name: string): Promise<string | null> {
  return invoke("save_pdf", { name });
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

/** Has the window wait for `isReady` before it closes, and stay open if it is not. Returns the function that ends this. */
export function beforeClosing(isReady: () => Promise<boolean>): () => void {
  const listening = getCurrentWindow().onCloseRequested(async (event) => {
    if (!(await isReady())) event.preventDefault();
  });
  return () => void listening.then((stop) => stop());
}
