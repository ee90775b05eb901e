import { createContext, type RefObject } from "react";
import type { SaveFile } from "../charts/ChartFigure";
import type { Dashboard } from "../types/Dashboard";
import type { Figure } from "../types/Figure";
import type { Page } from "../types/Page";
import type { Rows } from "../types/Rows";
import type { Worth } from "../types/Worth";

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
  /** The id of the change that was just switched. */
  switched: RefObject<string | null>;
}

export const HostContext = createContext<Host>({
  actions: {},
  script: null,
  dashboard: null,
  switched: { current: null },
});
