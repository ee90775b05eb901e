/** The one thing that the user is asked for now. */

import { LayoutDashboard } from "lucide-react";
import type { ReactNode } from "react";
import { catchFocus } from "../parts/focus";
import type { Action } from "../types/Action";
import type { View } from "../types/View";
import { type Choice, Choices } from "./Choices";
import { PlanList } from "./PlanList";

interface Props {
  view: View;
  busy: boolean;
  act: (action: Action) => void;
}

export function NextStep({ view, busy, act }: Props) {
  const { step } = view;
  const choice = (text: string, action: Action): Choice => ({ text, choose: () => act(action) });
  // A question about new data can be left, for the results that there were.
  const cancel = view.version !== null && (
    <button type="button" className="quiet" onClick={() => act({ type: "cancel" })}>
      Cancel
    </button>
  );
  const about = (table: string) => {
    if (view.version !== null) return "One question before I use the new data.";
    return view.tables.length > 1 ? `About “${table}”` : undefined;
  };
  switch (step.type) {
    case "sheet": {
      const sheets = step.sheets.map((sheet) => choice(sheet, { type: "chooseSheet", table: step.table, sheet }));
      return (
        <Ask question="Which sheet should I use?" about={about(step.table)} choices={sheets} busy={busy}>
          {cancel}
        </Ask>
      );
    }
    case "check": {
      const { table, id, question, options } = step.check;
      const answers = options.map((option) => choice(option.label, { type: "answer", table, id, option: option.id }));
      return (
        <Ask question={question} about={about(table)} choices={answers} busy={busy}>
          <button type="button" onClick={() => act({ type: "answer", table, id, option: null })}>
            You choose
          </button>
          <span className="fine-print">I take the likelier, and you can change it later.</span>
          {cancel}
        </Ask>
      );
    }
    case "question": {
      const overview = (
        <button type="button" className="primary" disabled={busy} onClick={() => act({ type: "overview" })}>
          <LayoutDashboard size={16} /> Give me the overview
        </button>
      );
      // A request that was not understood has just been answered with the nearest questions.
      if (view.messages.at(-1)?.suggestions.length) return <div>{overview}</div>;
      const questions = view.questions.map((text) => choice(text, { type: "say", text }));
      return (
        <Ask question="What would you like to find out?" choices={questions} busy={busy} typed>
          {overview}
        </Ask>
      );
    }
    case "plan":
      return view.plan && <PlanList plan={view.plan} busy={busy} act={act} />;
    case "running":
    case "card":
      return null;
  }
}

interface AskProps {
  question: string;
  about?: string;
  choices: Choice[];
  busy: boolean;
  /** It may be answered in the message field, which then takes the focus. */
  typed?: boolean;
  children?: ReactNode;
}

function Ask({ question, about, choices, busy, typed, children }: AskProps) {
  return (
    <fieldset className="ask stack" disabled={busy} aria-labelledby="asked">
      {about && <p className="muted">{about}</p>}
      <h2 id="asked" ref={busy || typed ? null : catchFocus} tabIndex={-1}>
        {question}
      </h2>
      <Choices choices={choices} />
      {children && <div className="row">{children}</div>}
    </fieldset>
  );
}
