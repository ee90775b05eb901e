import { createContext } from "react";
import type { SaveFile } from "../charts/ChartFigure";
import type { Dashboard } from "../types/Dashboard";

export type Row = { number: number | null; file: string | null; before: string[] | null; after: string[] | null };
export type Rows = { total: number; available: number; columns: string[]; rows: Row[] };
export type Figure = { place: "answer" | "kpi" | "chart" | "finding"; index: number; point: [number, number] | null };
export type Worth = { sentence: string };

export interface Page {
  offset: number;
  limit: number;
}

/** What the card can ask of its host. Whatever is left out is not offered. */
export interface CardActions {
  saveFile?: SaveFile;
  changeRows?(id: string, page: Page): Promise<Rows | null>;
  /** Null where the script gave no rows. */
  figureRows?(figure: Figure, page: Page): Promise<Rows | null>;
  /** What the key figures would be with this change switched the other way. */
  worth?(id: string): Promise<Worth>;
  switchChange?(id: string, on: boolean): unknown;
}

interface Host {
  actions: CardActions;
  script: string | null;
  /** What was fetched for one dashboard is fetched again for the next. */
  dashboard: Dashboard | null;
}

export const HostContext = createContext<Host>({ actions: {}, script: null, dashboard: null });
