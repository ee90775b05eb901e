import { useEffect } from "react";
import type { Session } from "../state/session";
import { perform, suggest } from "../state/work";
import { Alerts } from "./Alerts";
import { Composer } from "./Composer";
import { Thread } from "./Thread";
import { WhoAnswers } from "./WhoAnswers";
import "./chat.css";

export function Conversation({ id, session }: { id: string; session: Session }) {
  const { view } = session;
  const busy = session.progress !== null;
  useEffect(() => {
    if (view?.maySuggest && !busy) void suggest(view.analysis);
  }, [view, busy]);

  return (
    <div className="conversation">
      <Thread session={session} act={(action) => perform(id, action)} />
      <Alerts id={id} session={session} />
      <Composer id={id} step={view?.step.type} busy={busy} />
      <WhoAnswers view={view} busy={busy} />
    </div>
  );
}
