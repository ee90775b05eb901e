/** What the workbook asks of the engine. */

import { query, request } from "../engine";
import type { WorkbookAction } from "../types/WorkbookAction";
import type { WorkbookReply } from "../types/WorkbookReply";

export type ReplyOf<Kind> = Extract<WorkbookReply, { type: Kind }>;

export async function ask<Kind extends WorkbookReply["type"]>(
  analysis: string,
  action: WorkbookAction,
  expected: Kind,
): Promise<ReplyOf<Kind>> {
  const reply = await request({ type: "workbook", analysis, action }, "workbook");
  if (reply.type !== expected) throw new Error(`Expected the reply ${expected}.`);
  return reply as ReplyOf<Kind>;
}

/** Opens an .xlsx or .csv file of the analysis, such as `exports/tea.csv`, in the user's own program. */
export const launch = (analysis: string, file: string) => ask(analysis, { type: "launch", file }, "done");

/** Shows the analysis's folder, or one inside it, in the file manager. */
export const reveal = (analysis: string, folder = "") => query(analysis, { type: "reveal", folder }, "done");
