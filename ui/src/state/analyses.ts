/** The list of analyses. */

import { request, send } from "../engine";
import { finish } from "./chores";
import { setDraft, usePlace } from "./place";
import { withView } from "./session";
import { forgetSession, updateSession, useStore } from "./store";
import { report } from "./toast";

export function listAnalyses() {
  return report(async () => useStore.setState({ analyses: await request({ type: "list" }, "analyses") }));
}

export function renameAnalysis(analysis: string, name: string) {
  return report(async () => {
    const view = await request({ type: "rename", analysis, name }, "view");
    updateSession(analysis, (session) => withView({ ...session, chores: [] }, view));
    // Moving the folder has stopped whatever was being written to it.
    if (view.step.type === "card") void finish(view.analysis);
    const draft = usePlace.getState().drafts[analysis] ?? "";
    setDraft(analysis, "");
    setDraft(view.analysis, draft);
    await listAnalyses();
  });
}

export function trashAnalysis(analysis: string, name: string) {
  return report(async () => {
    await send({ type: "trash", analysis });
    forgetSession(analysis);
    setDraft(analysis, "");
    await listAnalyses();
    return `“${name}” is now in your computer’s trash.`;
  });
}
