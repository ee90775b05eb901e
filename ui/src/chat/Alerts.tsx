/** What the user must not miss, each with the way on from it. */

import { underEarlierNames } from "../look/answers";
import { Notice } from "../parts/Notice";
import { Working } from "../parts/Working";
import { openSettings } from "../settings/commands";
import { showPane } from "../state/place";
import type { Session } from "../state/session";
import { updateSession } from "../state/store";
import { perform, stop } from "../state/work";
import { OpenMentioned } from "../workbook/OpenMentioned";

export function Alerts({ id, session }: { id: string; session: Session }) {
  const { view, problem, notices, progress, chores, action } = session;
  const dismiss = (change: Partial<Session>) => updateSession(id, (now) => ({ ...now, ...change }));
  const rerun = () => perform(id, { type: "rerun" });
  const outOfDate = view?.step.type === "card" && !progress ? view.outOfDate : [];
  return (
    <div className="alerts stack">
      {notices.map((text) => (
        <Notice
          key={text}
          tone="info"
          text={text}
          onDismiss={() => dismiss({ notices: notices.filter((other) => other !== text) })}
        >
          <OpenMentioned analysis={id} text={text} />
        </Notice>
      ))}
      {outOfDate.length > 0 && (
        <Notice tone="info" text={outOfDate.join("\n")}>
          <button type="button" className="small" onClick={rerun}>
            Run again
          </button>
        </Notice>
      )}
      {problem && (
        <Notice
          tone={problem.code === "stopped" ? "info" : "problem"}
          text={problem.code === "stopped" ? "Stopped. Nothing was lost." : problem.message}
          onDismiss={() => dismiss({ problem: null })}
        >
          {problem.code === "model" && action && (
            <>
              <button
                type="button"
                className="small"
                onClick={() => perform(id, { type: "useBuiltin", on: true }).then(() => perform(id, action))}
              >
                Ask the built-in analyst
              </button>
              <button type="button" className="small" onClick={() => perform(id, action)}>
                Try again
              </button>
              <button type="button" className="small" onClick={openSettings}>
                Open Settings
              </button>
            </>
          )}
          {problem.renamed && (action?.type === "revise" || action?.type === "rerun") && (
            <button
              type="button"
              className="small"
              onClick={() => perform(id, { ...action, type: "revise", reading: underEarlierNames(problem.renamed) })}
            >
              Use {problem.renamed.map(([now, was]) => `“${now}” as “${was}”`).join(", ")}
            </button>
          )}
          {problem.code === "unconfined" && (
            <>
              <button type="button" className="small" onClick={() => showPane("Script")}>
                Read the script
              </button>
              <button type="button" className="small" onClick={() => perform(id, { type: "allowScript" }).then(rerun)}>
                I trust it, run it
              </button>
            </>
          )}
        </Notice>
      )}
      {chores[0] && !progress && (
        <div className="chore row">
          <Working progress={{ text: chores[0].text, fraction: null }} />
          <button type="button" className="small" onClick={() => stop(id)}>
            Stop
          </button>
        </div>
      )}
    </div>
  );
}
