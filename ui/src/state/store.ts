/** The window's state. Analyses keep working while another is on screen. */

import { create } from "zustand";
import type { Problem } from "../types/Problem";
import type { Summary } from "../types/Summary";
import type { Progress, Session } from "./session";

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
}

export const useStore = create<State>(() => ({
  sessions: {},
  current: null,
  analyses: [],
  setup: null,
  setupProblem: null,
  homeProblem: null,
}));
