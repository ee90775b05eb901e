/** The seven steps as one conversation: the data, what was said, the card, and what is asked for now. */

import { RotateCcw } from "lucide-react";
import { useLayoutEffect, useRef } from "react";
import { FirstLook } from "../look/FirstLook";
import { Tables } from "../look/Tables";
import { Working } from "../parts/Working";
import { type Session, unanswered } from "../state/session";
import type { Action } from "../types/Action";
import { CardTurn } from "./CardTurn";
import { NextStep } from "./NextStep";
import { messagesBeforeCard } from "./order";
import { Said, Turn } from "./Turn";

/** The card, from the words that asked for it if there are any. */
const CARD = ".said:has(+ .card-turn), :not(.said) + .card-turn";

interface Props {
  session: Session;
  act: (action: Action) => void;
}

export function Thread({ session, act }: Props) {
  const { view, glance, progress, said, action, problem } = session;
  const messages = view?.messages ?? [];
  const running = view?.step.type === "running";
  const beforeCard = messagesBeforeCard(session);
  const cardIsLast = beforeCard === messages.length && said === null;
  const report = messages.find((message, position) => position + 1 === beforeCard && message.version !== null);
  // A switch is pressed on the card, which therefore stays where it is.
  const redrawing = running && action?.type !== "switch";
  // A model's failure has its own ways on.
  const again = !progress && problem?.code !== "model" && unanswered(view);
  const waiting = unanswered(view) !== undefined && progress !== null;
  const stage = beforeCard === null ? view?.step.type : "card";

  const thread = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (redrawing) thread.current?.querySelector(CARD)?.scrollIntoView();
  }, [redrawing]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each of these adds a turn to bring into view
  useLayoutEffect(() => {
    const latest = cardIsLast ? CARD : ".said, .card-turn + .reply, .ask, .plan";
    // A chart takes its height in a second pass, which is over by then.
    queueMicrotask(() => thread.current && showLatest(thread.current, latest));
  }, [cardIsLast, messages.length, stage, said, view?.chat, waiting, again]);

  // One list, so that the card stays mounted, with whatever is open on it, as messages come and go.
  const turns = messages.map((message, position) =>
    view && message !== report ? (
      <Turn
        key={`${view.chat} ${position}`}
        analysis={view.analysis}
        message={message}
        latest={position + 1 === messages.length && !progress}
        act={act}
      />
    ) : null,
  );
  if (view && beforeCard !== null) {
    turns.splice(
      beforeCard,
      0,
      <CardTurn key="card" view={view} session={session} report={report} last={cardIsLast} act={act} />,
    );
  }

  return (
    <div className="thread-scroller">
      <div ref={thread} className="thread">
        {view && <Tables view={view} folded={view.plan !== null} busy={progress !== null} act={act} />}
        {glance && <FirstLook title={glance.file} look={glance.look} folded={false} />}
        {turns}
        {said !== null && <Said text={said} />}
        {again && (
          <p className="unanswered fine-print row">
            This was not answered.
            <button type="button" className="small" onClick={() => act({ type: "say", text: again })}>
              <RotateCcw size={13} /> Ask again
            </button>
          </p>
        )}
        {view && said === null && <NextStep key={view.step.type} view={view} busy={progress !== null} act={act} />}
        {progress && !running && <Working progress={progress} />}
      </div>
    </div>
  );
}

/** Scrolls to the end, but not past the top of the latest of these turns. */
function showLatest(thread: HTMLElement, turns: string) {
  thread.scrollIntoView(false);
  const latest = [...thread.querySelectorAll(turns)].at(-1);
  const top = (element: Element | null) => element?.getBoundingClientRect().top ?? 0;
  if (latest && top(latest) < top(thread.parentElement)) latest.scrollIntoView();
}
