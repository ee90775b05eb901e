import { ArrowUp, Square } from "lucide-react";
import { type KeyboardEvent, useState } from "react";
import { focus } from "../parts/focus";
import { IconButton } from "../parts/IconButton";
import type { Step } from "../types/Step";
import "./composer.css";

const INVITATIONS: Record<Step["type"], string> = {
  sheet: "Choose a sheet above",
  check: "Tap an answer above",
  question: "Or ask in your own words",
  plan: "Change the plan, such as “drop the second one”",
  running: "Ask a follow-up",
  card: "Ask a follow-up",
};

interface Props {
  step: Step["type"] | undefined;
  busy: boolean;
  onSay: (text: string) => void;
  onStop: () => void;
}

export function Composer({ step, busy, onSay, onStop }: Props) {
  const [draft, setDraft] = useState("");
  const ready = !busy && draft.trim() !== "" && step !== "sheet" && step !== "check";

  function say() {
    if (!ready) return;
    onSay(draft.trim());
    setDraft("");
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    say();
  }

  return (
    <div className="composer">
      <div className="composer-field" data-draft={draft}>
        <textarea
          ref={focus}
          rows={1}
          aria-label="Message"
          placeholder={step && INVITATIONS[step]}
          value={draft}
          onChange={(event) => setDraft(event.target.value)}
          onKeyDown={onKeyDown}
        />
      </div>
      {busy ? (
        <button type="button" className="composer-stop" onClick={onStop}>
          <Square size={11} fill="currentColor" /> Stop
        </button>
      ) : (
        <IconButton icon={ArrowUp} label="Send" className="primary" disabled={!ready} onClick={say} />
      )}
    </div>
  );
}
