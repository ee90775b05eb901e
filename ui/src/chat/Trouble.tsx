import { Notice } from "../parts/Notice";
import type { Action } from "../types/Action";
import type { Problem } from "../types/Problem";

/** A command that did not finish, and the way on from there. */
export function Trouble({ problem, act }: { problem: Problem; act: (action: Action) => void }) {
  if (problem.code === "stopped") return <Notice tone="info" text="Stopped. Nothing was lost." />;
  return (
    <Notice tone="problem" text={problem.message}>
      {problem.code === "unconfined" && (
        <button type="button" onClick={() => act({ type: "allowScript" })}>
          I trust this script
        </button>
      )}
    </Notice>
  );
}
