/** Sends an analysis's commands, and keeps its session in step with what comes back. */

import { asProblem, request, send, unwrap } from "../engine";
import type { Action } from "../types/Action";
import type { Command } from "../types/Command";
import type { Data } from "../types/Data";
import type { Event } from "../types/Event";
import type { View } from "../types/View";
import { listAnalyses } from "./analyses";
import { paced } from "./paced";
import { type Session, unanswered, withEvent, withNotices, withView } from "./session";
import { forgetSession, STARTING, updateSession, useStore } from "./store";
import { tell } from "./toast";

const opening = (analysis: string): Command => ({ type: "in", analysis, action: { type: "open" } });

/** One command at a time for each analysis. `begun` is how its session looks until the engine is heard from. */
async function work(startKey: string, command: Command, text: string, begun: Partial<Session> = {}) {
  if (useStore.getState().sessions[startKey]?.progress) return;
  let key = updateSession(startKey, (session) => ({ ...session, ...begun, progress: { text, fraction: null } }));
  const take = (events: Event[]) => {
    key = updateSession(key, (session) => events.reduce(withEvent, session));
  };
  const events = paced(take);
  try {
    const view = unwrap(await send(command, events.hear), "view");
    take([...events.rest(), { type: "view", view }]);
  } catch (thrown) {
    take(events.rest());
    const problem = asProblem(thrown);
    // A run that failed has left the card empty; the folder still holds the last good results.
    const view = key === STARTING ? null : await request(opening(key), "view").catch(() => null);
    if (!view) {
      forgetSession(key);
      useStore.setState({ homeProblem: problem.code === "stopped" ? null : problem });
      return listAnalyses();
    }
    updateSession(key, (session) => ({ ...withView(session, view), problem }));
  }
  updateSession(key, (session) => ({ ...session, progress: null, said: null }));
  if (useStore.getState().sessions[key]?.view?.step.type === "card") void finish(key);
  await listAnalyses();
}

/** The workbook is written behind the card, while the user goes on. If that fails, the next action tries again. */
async function finish(analysis: string) {
  const told = await request({ type: "finish", analysis }, "notices").catch((thrown) => [asProblem(thrown).message]);
  if (told.length > 0 && useStore.getState().sessions[analysis]) {
    updateSession(analysis, (session) => withNotices(session, told));
  }
}

export async function start(data: Data) {
  if (useStore.getState().sessions[STARTING]) return tell("One moment: another file is still being read.");
  useStore.setState({ current: STARTING, homeProblem: null });
  return work(STARTING, { type: "start", data }, "Reading your data");
}

export async function perform(analysis: string, action: Action) {
  const session = useStore.getState().sessions[analysis];
  if (session?.progress) return tell("One moment: this analysis is still working.");
  const said = action.type === "say" && action.text !== unanswered(session?.view) ? action.text : null;
  return work(analysis, { type: "in", analysis, action }, "Working", { action, said, problem: null, notices: [] });
}

/** Has the model suggest questions while the user is free to go on. If they have, its suggestions are dropped. */
export async function suggest(asked: View) {
  const outcome = await request({ type: "in", analysis: asked.analysis, action: { type: "suggest" } }, "view").catch(
    asProblem,
  );
  const session = useStore.getState().sessions[asked.analysis];
  if (session?.view !== asked || session.progress) return;
  updateSession(asked.analysis, () =>
    "code" in outcome
      ? withNotices(session, [`These questions are the built-in analyst’s. ${outcome.message}`])
      : withView(session, outcome),
  );
}

export function openAnalysis(analysis: string) {
  useStore.setState({ current: analysis, homeProblem: null });
  return work(analysis, opening(analysis), "Opening");
}

/** Shows what was changed in the open analysis's folder while the user was in another program. */
export async function refresh() {
  const { current, sessions } = useStore.getState();
  const before = current === null ? undefined : sessions[current];
  if (!before?.view || before.progress) return;
  // If the folder has gone, the next action says so.
  const view = await request(opening(before.view.analysis), "view").catch(() => null);
  if (view && useStore.getState().sessions[view.analysis] === before) {
    updateSession(view.analysis, (session) => withView(session, view));
  }
}

export function goHome() {
  useStore.setState({ current: null, homeProblem: null });
}

export function stop(key: string) {
  return send({ type: "stop", analysis: key === STARTING ? null : key });
}

/** On Home it starts an analysis. An open one first asks what the data is for. */
export function giveData(data: Data) {
  const { current } = useStore.getState();
  if (current === null || current === STARTING) void start(data);
  else useStore.setState({ offered: data });
}
