/** Sends an analysis's commands, and keeps its session in step with what comes back. */

import { asProblem, request, send, unwrap } from "../engine";
import { failureText } from "../format";
import type { Action } from "../types/Action";
import type { Command } from "../types/Command";
import type { Data } from "../types/Data";
import type { Event } from "../types/Event";
import { listAnalyses } from "./analyses";
import { finish } from "./chores";
import { paced } from "./paced";
import { type Session, unanswered, withEvent, withNotices, withView } from "./session";
import { forgetSession, STARTING, updateIfOpen, updateSession, useStore } from "./store";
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

/** Has the model suggest questions while the user is free to go on. If they have, the engine drops its suggestions. */
export async function suggest(analysis: string) {
  try {
    await send({ type: "in", analysis, action: { type: "suggest" } });
    await refresh(analysis);
  } catch (thrown) {
    const notice = `These questions are the built-in analyst’s. ${failureText(thrown)}`;
    updateIfOpen(analysis, (session) => withNotices(session, session.view?.step.type === "question" ? [notice] : []));
  }
}

export function openAnalysis(analysis: string) {
  useStore.setState({ current: analysis, homeProblem: null });
  return work(analysis, opening(analysis), "Opening");
}

/** Shows what has changed in the folder by other hands, such as another program's, without holding the user up. */
export async function refresh(analysis: string) {
  const before = useStore.getState().sessions[analysis];
  if (!before?.view || before.progress) return;
  // If the folder has gone, the next action says so.
  const view = await request(opening(analysis), "view").catch(() => null);
  const now = useStore.getState().sessions[analysis];
  if (view && now?.view === before.view && !now.progress) {
    updateSession(analysis, (session) => withView(session, view));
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
