/** Work that goes on behind the card while the user is free: writing the workbook, or an export. */

import { asProblem, request } from "../engine";
import { withNotices } from "./session";
import { updateIfOpen } from "./store";

/** Most end sooner, and a line about them would only flicker. */
const UNTOLD_MS = 700;
const UNFINISHED = "results.xlsx is not up to date. It is written when you next open it from here.";

/** Shows `text`, with Stop, if the task takes a while. Gives null if it was stopped. */
export async function chore<Result>(analysis: string, text: string, task: Promise<Result>): Promise<Result | null> {
  const own = { text };
  const show = () => updateIfOpen(analysis, (session) => ({ ...session, chores: [...session.chores, own] }));
  const timer = setTimeout(show, UNTOLD_MS);
  try {
    return await task;
  } catch (thrown) {
    if (asProblem(thrown).code === "stopped") return null;
    throw thrown;
  } finally {
    clearTimeout(timer);
    updateIfOpen(analysis, (session) => ({ ...session, chores: session.chores.filter((other) => other !== own) }));
  }
}

/** Writes `results.xlsx`, if it is not the card's. If that fails, the next action tries again. */
export async function finish(analysis: string) {
  updateIfOpen(analysis, (session) => ({ ...session, notices: session.notices.filter((text) => text !== UNFINISHED) }));
  const writing = chore(analysis, "Writing the workbook", request({ type: "finish", analysis }, "notices"));
  const told = await writing.catch((thrown) => [asProblem(thrown).message]);
  updateIfOpen(analysis, (session) => withNotices(session, told ?? [UNFINISHED]));
}
