import { ArrowUp, Paperclip, Square } from "lucide-react";
import { type KeyboardEvent, useEffect, useRef } from "react";
import { chooseData } from "../intake/choose";
import { catchFocus } from "../parts/focus";
import { IconButton } from "../parts/IconButton";
import { setDraft, usePlace } from "../state/place";
import { perform, stop } from "../state/work";
import type { Step } from "../types/Step";
import { useCompletions } from "./useCompletions";
import "../parts/menu.css";
import "./composer.css";

const INVITATIONS: Record<Step["type"], string> = {
  sheet: "Choose a sheet above",
  check: "Tap an answer above",
  question: "Or ask in your own words",
  plan: "Tell me what to add or drop",
  running: "Ask a follow-up",
  card: "Ask a follow-up",
};

interface Props {
  id: string;
  step: Step["type"] | undefined;
  busy: boolean;
}

export function Composer({ id, step, busy }: Props) {
  const draft = usePlace((place) => place.drafts[id] ?? "");
  const asked = step === "sheet" || step === "check";
  const listening = !busy && !asked;
  const ready = listening && draft.trim() !== "";
  const completions = useCompletions(id, listening ? draft : "");
  const { offered, chosen } = completions;

  const field = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (listening) catchFocus(field.current);
  }, [listening]);

  function say(text: string) {
    setDraft(id, "");
    void perform(id, { type: "say", text: text.trim() });
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.shiftKey || event.nativeEvent.isComposing) return;
    const picked = offered[chosen];
    if (event.key === "Enter") ready && say(picked ?? draft);
    else if (offered.length === 0) return;
    else if (event.key === "Tab") setDraft(id, picked ?? offered[0] ?? draft);
    else if (event.key === "ArrowDown") completions.move(1);
    else if (event.key === "ArrowUp") completions.move(-1);
    else if (event.key === "Escape") completions.dismiss();
    else return;
    event.preventDefault();
  }

  return (
    <div className="composer">
      {offered.length > 0 && (
        <div id="completions" className="popup completions" role="listbox" aria-label="Completions">
          {offered.map((text, index) => (
            <button
              key={text}
              id={`completion-${index}`}
              type="button"
              role="option"
              tabIndex={-1}
              aria-selected={index === chosen}
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => setDraft(id, text)}
            >
              <span className="one-line">{text}</span>
            </button>
          ))}
        </div>
      )}
      <IconButton icon={Paperclip} label="Add a file" disabled={!step} onClick={chooseData} />
      <div className="composer-field" data-draft={draft}>
        <textarea
          ref={field}
          rows={1}
          disabled={asked || !step}
          aria-label="Message"
          aria-autocomplete="list"
          aria-controls={offered.length > 0 ? "completions" : undefined}
          aria-activedescendant={offered[chosen] && `completion-${chosen}`}
          placeholder={step && INVITATIONS[step]}
          value={draft}
          onChange={(event) => setDraft(id, event.target.value)}
          onKeyDown={onKeyDown}
        />
      </div>
      {busy ? (
        <button type="button" className="composer-stop" onClick={() => stop(id)}>
          <Square size={11} fill="currentColor" /> Stop
        </button>
      ) : (
        <IconButton icon={ArrowUp} label="Send" className="primary" disabled={!ready} onClick={() => say(draft)} />
      )}
    </div>
  );
}
