import { Notice } from "../parts/Notice";
import { Working } from "../parts/Working";
import { preparePython } from "../state/launch";
import { useStore } from "../state/store";

/** The first launch's set-up, which holds nothing up until Analyze. */
export function Setup() {
  const progress = useStore((state) => state.setup);
  const problem = useStore((state) => state.setupProblem);
  if (problem) {
    return (
      <div className="setup">
        <Notice tone="problem" text={`Python could not be set up.\n${problem.message}`}>
          <button type="button" className="small" onClick={preparePython}>
            Try again
          </button>
        </Notice>
      </div>
    );
  }
  if (!progress) return null;
  return (
    <div className="setup setup-running panel">
      <strong>Getting ready, just this once</strong>
      <Working progress={progress} />
      <p className="muted">You can drop a file meanwhile.</p>
    </div>
  );
}
