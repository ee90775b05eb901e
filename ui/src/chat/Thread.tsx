/** The seven steps as one conversation: the data, what was said, the card, and what is asked for now. */

import { useLayoutEffect, useRef } from "react";
import { Card } from "../card/Card";
import { FirstLook } from "../look/FirstLook";
import { Guess } from "../look/Guess";
import { Notice } from "../parts/Notice";
import { Working } from "../parts/Working";
import type { Session } from "../state/session";
import type { Action } from "../types/Action";
import { NextStep } from "./NextStep";
import { Trouble } from "./Trouble";
import { Said, Turn } from "./Turn";

interface Props {
  session: Session;
  act: (action: Action) => void;
}

export function Thread({ session, act }: Props) {
  const { view, glance, charts, progress, said, problem } = session;
  const messages = view?.messages ?? [];
  const step = view?.step.type;
  const running = step === "running";
  const hasCard = running || step === "card";
  // The card stands where its run was reported, and later questions follow it.
  const beforeCard = running || !hasCard ? messages.length : messages.findLastIndex((m) => m.version !== null) + 1;
  const cardIsLast = hasCard && beforeCard === messages.length && said === null && problem === null;

  const thread = useRef<HTMLDivElement>(null);
  const cardTurn = useRef<HTMLDivElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each of these adds a turn to bring into view
  useLayoutEffect(() => {
    if (cardIsLast) cardTurn.current?.scrollIntoView();
    else thread.current?.scrollIntoView(false);
  }, [cardIsLast, messages.length, step, said, problem]);

  const turns = [...messages.entries()].map(([position, message]) =>
    position === beforeCard - 1 && message.text === view?.dashboard?.answer ? null : (
      <Turn key={position} message={message} latest={position === messages.length - 1} act={act} />
    ),
  );

  return (
    <div className="thread-scroller">
      <div ref={thread} className="thread">
        {view?.tables.map(({ name, files, look }) => (
          <FirstLook key={name} title={files.join(", ")} look={look} folded={hasCard || step === "plan"} />
        ))}
        {glance && <FirstLook title={glance.file} look={glance.look} folded={false} />}
        {view?.oneRow && <p>{view.oneRow}</p>}
        {view?.guesses.map((check) => (
          <Guess
            key={`${check.table} ${check.id}`}
            check={check}
            onCorrect={(option) => act({ type: "answer", table: check.table, id: check.id, option })}
          />
        ))}
        {turns.slice(0, beforeCard)}
        {view && hasCard && (
          <div ref={cardTurn} className={cardIsLast ? "card-turn card-turn-last stack" : "card-turn stack"}>
            {running && progress && <Working progress={progress} />}
            <Card dashboard={view.dashboard} charts={charts} running={running} />
          </div>
        )}
        {turns.slice(beforeCard)}
        {view?.notices.map((text) => (
          <Notice key={text} tone="info" text={text} />
        ))}
        {said !== null && <Said text={said} />}
        {problem && problem.message !== messages.at(-1)?.text && <Trouble problem={problem} act={act} />}
        {view && said === null && <NextStep view={view} busy={progress !== null} act={act} />}
        {progress && !running && <Working progress={progress} />}
      </div>
    </div>
  );
}
