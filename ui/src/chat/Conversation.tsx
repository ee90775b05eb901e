import type { Session } from "../state/session";
import { perform } from "../state/work";
import { Alerts } from "./Alerts";
import { Composer } from "./Composer";
import { Thread } from "./Thread";
import "./chat.css";

export function Conversation({ id, session }: { id: string; session: Session }) {
  return (
    <div className="conversation">
      <Thread session={session} act={(action) => perform(id, action)} />
      <Alerts id={id} session={session} />
      <Composer id={id} step={session.view?.step.type} busy={session.progress !== null} />
    </div>
  );
}
