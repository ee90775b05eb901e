/** What the workbook asks of the engine. */

import { send } from "../engine";
import type { WorkbookAction } from "../types/WorkbookAction";
import type { WorkbookReply } from "../types/WorkbookReply";

export type ReplyOf<Kind> = Extract<WorkbookReply, { type: Kind }>;

export async function ask<Kind extends WorkbookReply["type"]>(
  analysis: string,
  action: WorkbookAction,
  expected: Kind,
): Promise<ReplyOf<Kind>> {
  const reply = await send({ type: "workbook", analysis, action });
  if (reply.type !== "workbook" || reply.value.type !== expected) throw new Error(`Expected the reply ${expected}.`);
  return reply.value as ReplyOf<Kind>;
}

/** Opens an .xlsx or .csv file of the analysis, such as `exports/tea.csv`, in the user's own program. */
export const launch = (analysis: string, file: string) => ask(analysis, { type: "launch", file }, "done");

export const reveal = (analysis: string) => ask(analysis, { type: "reveal" }, "done");
