/** What happens when the window opens. */

import { asProblem, send, takeGivenFiles } from "../engine";
import { listAnalyses } from "./analyses";
import { usePlace } from "./place";
import { STARTING, useStore } from "./store";
import { openAnalysis, refresh, start } from "./work";

export async function launch() {
  const { analysis: last } = usePlace.getState();
  useStore.subscribe(({ current }, before) => {
    if (current !== before.current && current !== STARTING) usePlace.setState({ analysis: current });
  });
  window.addEventListener("focus", () => {
    const { current } = useStore.getState();
    if (current) void refresh(current);
    void listAnalyses();
  });
  void preparePython();
  const [paths] = await Promise.all([takeGivenFiles(), listAnalyses()]);
  const stillThere = useStore.getState().analyses.some(({ analysis }) => analysis === last);
  if (paths.length > 0) void start({ type: "files", paths });
  else if (last && stillThere) void openAnalysis(last);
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
