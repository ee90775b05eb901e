/** What the window knows of one analysis, and how each event changes it. */

import type { Action } from "../types/Action";
import type { Chart } from "../types/Chart";
import type { Event } from "../types/Event";
import type { Look } from "../types/Look";
import type { Problem } from "../types/Problem";
import type { View } from "../types/View";

export interface Progress {
  text: string;
  fraction: number | null;
}

export interface Session {
  view: View | null;
  /** The first look at a table that is not ready yet. */
  glance: { file: string; look: Look } | null;
  /** The charts of the run in progress. */
  charts: Chart[];
  /** Set for as long as a command works. */
  progress: Progress | null;
  /** What has been going on behind the card for a while. */
  chores: { text: string }[];
  /** The latest action, which a problem offers to try again. */
  action: Action | null;
  /** The user's words, until the view holds them. */
  said: string | null;
  problem: Problem | null;
  /** The engine gives each notice once, so they are kept here until the next action. */
  notices: string[];
}

export const emptySession: Session = {
  view: null,
  glance: null,
  charts: [],
  progress: null,
  chores: [],
  action: null,
  said: null,
  problem: null,
  notices: [],
};

/** The user's last words, if a failure, Stop or a restart left them without a reply. */
export function unanswered(view: View | null | undefined): string | undefined {
  const last = view?.messages.at(-1);
  return last?.from === "user" ? last.text : undefined;
}

export function withNotices(session: Session, notices: string[]): Session {
  return { ...session, notices: [...new Set([...session.notices, ...notices])] };
}

export function withView(session: Session, view: View): Session {
  const stillRunning = view.step.type === "running" && session.view?.step.type === "running";
  const spoken = view.messages.length !== session.view?.messages.length;
  return {
    ...withNotices(session, view.notices),
    view,
    glance: null,
    charts: stillRunning ? session.charts : [],
    said: spoken ? null : session.said,
  };
}

export function withEvent(session: Session, event: Event): Session {
  switch (event.type) {
    case "view":
      return withView(session, event.view);
    case "glance":
      return { ...session, glance: { file: event.file, look: event.look } };
    case "chart":
      return { ...session, charts: [...session.charts, event.chart] };
    case "setup":
    case "progress":
      return { ...session, progress: { text: event.text, fraction: event.fraction } };
  }
}
