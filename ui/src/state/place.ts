/** Where the user was and how they like the window. It outlasts a restart; the rest is in each analysis's folder. */

import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { Theme } from "../theme";

export const PANES = ["Workbook", "Data", "Script", "Versions"] as const;
export type PaneName = (typeof PANES)[number];

interface Place {
  analysis: string | null;
  pane: PaneName | null;
  /** Null leaves it to the room that there is. */
  sidebar: boolean | null;
  theme: Theme;
  /** Unsent messages, by analysis. */
  drafts: Record<string, string>;
}

export const usePlace = create<Place>()(
  persist((): Place => ({ analysis: null, pane: null, sidebar: null, theme: "System", drafts: {} }), { name: "place" }),
);

export function showPane(pane: PaneName | null) {
  usePlace.setState({ pane, sidebar: null });
}

export function setDraft(analysis: string, text: string) {
  const { [analysis]: _, ...drafts } = usePlace.getState().drafts;
  usePlace.setState({ drafts: text ? { ...drafts, [analysis]: text } : drafts });
}
