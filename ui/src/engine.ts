/** The one module that knows Tauri. Everything else asks the engine through these functions. */

import { Channel, invoke } from "@tauri-apps/api/core";
import type { Action } from "./types/Action";
import type { Command } from "./types/Command";
import type { Event } from "./types/Event";
import type { Problem } from "./types/Problem";
import type { Reply } from "./types/Reply";

/** Rejects with a `Problem`. */
export function send(command: Command, hear: (event: Event) => void = () => {}): Promise<Reply> {
  return invoke("send", { command, events: new Channel(hear) });
}

export function act(analysis: string, action: Action, hear?: (event: Event) => void): Promise<Reply> {
  return send({ type: "in", analysis, action }, hear);
}

/** Whatever was thrown, in the form that the window shows. */
export function asProblem(thrown: unknown): Problem {
  if (typeof thrown === "object" && thrown !== null && "code" in thrown) return thrown as Problem;
  return { code: "failed", message: thrown instanceof Error ? thrown.message : String(thrown) };
}
