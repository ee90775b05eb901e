/** Sends commands, and keeps the store in step with what comes back. */

import { act, asProblem, send } from "../engine";
import type { Action } from "../types/Action";
import type { Command } from "../types/Command";
import type { Data } from "../types/Data";
import type { Event } from "../types/Event";
import { emptySession, type Session, withEvent, withView } from "./session";
import { STARTING, useStore } from "./store";

/** Returns the session's key, which follows its folder. */
function update(key: string, change: (session: Session) => Session): string {
  const { sessions, current } = useStore.getState();
  const { [key]: before = emptySession, ...others } = sessions;
  const after = change(before);
  const moved = after.view?.analysis ?? key;
  useStore.setState({ sessions: { ...others, [moved]: after }, current: current === key ? moved : current });
  return moved;
}

function forget(key: string) {
  useStore.setState(({ sessions: { [key]: _, ...sessions }, current }) => ({
    sessions,
    current: current === key ? null : current,
  }));
}

async function work(startKey: string, command: Command, text: string, said: string | null = null) {
  if (useStore.getState().sessions[startKey]?.progress) return;
  let key = update(startKey, (session) => ({ ...session, progress: { text, fraction: null }, said, problem: null }));
  const hear = (event: Event) => {
    key = update(key, (session) => withEvent(session, event));
  };
  try {
    const reply = await send(command, hear);
    if (reply.type === "view") hear({ type: "view", view: reply.value });
  } catch (thrown) {
    const problem = asProblem(thrown);
    // A run that failed has left the card empty; the folder still holds the last good results.
    const reply = key === STARTING ? null : await act(key, { type: "open" }).catch(() => null);
    if (reply?.type !== "view") {
      forget(key);
      useStore.setState({ homeProblem: problem.code === "stopped" ? null : problem });
      return listAnalyses();
    }
    update(key, (session) => ({ ...withView(session, reply.value), problem }));
  }
  update(key, (session) => ({ ...session, progress: null, said: null }));
  await listAnalyses();
}

export function start(data: Data) {
  useStore.setState({ current: STARTING, homeProblem: null });
  return work(STARTING, { type: "start", data }, "Reading your data");
}

export function perform(analysis: string, action: Action) {
  const said = action.type === "say" ? action.text : null;
  return work(analysis, { type: "in", analysis, action }, "Working", said);
}

export function openAnalysis(analysis: string) {
  useStore.setState({ current: analysis, homeProblem: null });
  return work(analysis, { type: "in", analysis, action: { type: "open" } }, "Opening");
}

export function goHome() {
  useStore.setState({ current: null, homeProblem: null });
}

export function stop(key: string) {
  return send({ type: "stop", analysis: key === STARTING ? null : key });
}

export async function listAnalyses() {
  try {
    const reply = await send({ type: "list" });
    if (reply.type === "analyses") useStore.setState({ analyses: reply.value });
  } catch (thrown) {
    useStore.setState({ homeProblem: asProblem(thrown) });
  }
}

export async function preparePython() {
  useStore.setState({ setupProblem: null });
  try {
    await send({ type: "setup" }, (event) => {
      if (event.type === "setup") useStore.setState({ setup: event });
    });
  } catch (thrown) {
    useStore.setState({ setupProblem: asProblem(thrown) });
  }
  useStore.setState({ setup: null });
}
