/** The window's state. Analyses keep working while another is on screen. */

import { create } from "zustand";
import type { Data } from "../types/Data";
import type { Problem } from "../types/Problem";
import type { Summary } from "../types/Summary";
import { emptySession, type Progress, type Session } from "./session";

/** The key of an analysis that has no folder yet. */
export const STARTING = "starting";

interface State {
  /** By folder. */
  sessions: Record<string, Session>;
  /** The session on screen, or null for Home. */
  current: string | null;
  analyses: Summary[];
  /** Python's set-up, while it runs. */
  setup: Progress | null;
  setupProblem: Problem | null;
  /** Why the last data could not be used, or the last analysis not opened. */
  homeProblem: Problem | null;
  settingsOpen: boolean;
  /** Data given to an open analysis, until the user says what it is for. */
  offered: Data | null;
  /** The outcome of something done beside the conversation, such as saving a file. */
  toast: { text: string; failed: boolean } | null;
}

export const useStore = create<State>(() => ({
  sessions: {},
  current: null,
  analyses: [],
  setup: null,
  setupProblem: null,
  homeProblem: null,
  settingsOpen: false,
  offered: null,
  toast: null,
}));

/** Returns the session's key, which follows its folder. */
export function updateSession(key: string, change: (session: Session) => Session): string {
  const { sessions, current } = useStore.getState();
  const { [key]: before = emptySession, ...others } = sessions;
  const after = change(before);
  const moved = after.view?.analysis ?? key;
  useStore.setState({ sessions: { ...others, [moved]: after }, current: current === key ? moved : current });
  return moved;
}

/** For news of work that may have outlasted its analysis's name. */
export function updateIfOpen(key: string, change: (session: Session) => Session) {
  if (useStore.getState().sessions[key]) updateSession(key, change);
}

export function forgetSession(key: string) {
  useStore.setState(({ sessions: { [key]: _, ...sessions }, current }) => ({
    sessions,
    current: current === key ? null : current,
  }));
}

export const useSession = () => useStore(({ sessions, current }) => (current ? sessions[current] : undefined));
