import { openSettings } from "../settings/commands";
import { perform } from "../state/work";
import type { View } from "../types/View";

/** Always in sight, so that nothing goes to a model unknowingly. */
export function WhoAnswers({ view, busy }: { view: View | null; busy: boolean }) {
  if (!view) return <div className="who-answers" />;
  const { analysis, model, builtin } = view;
  const offline = model === null || builtin;
  return (
    <div className="who-answers">
      <span className="one-line">
        {offline ? "Built-in analyst. Nothing leaves this computer." : `Answered by ${model}.`}
      </span>
      <button
        type="button"
        disabled={busy && model !== null}
        onClick={model === null ? openSettings : () => perform(analysis, { type: "useBuiltin", on: !builtin })}
      >
        {model === null ? "Connect a model" : builtin ? "Use the model" : "Use the built-in analyst"}
      </button>
    </div>
  );
}
