import type { Session } from "../state/session";
import { perform, stop } from "../state/work";
import { Composer } from "./Composer";
import { Thread } from "./Thread";
import "./chat.css";

export function Conversation({ id, session }: { id: string; session: Session }) {
  const { view, progress } = session;
  return (
    <main className="conversation">
      <header className="top-bar">
        <h1 className="one-line">{view?.name ?? "New analysis"}</h1>
      </header>
      <Thread session={session} act={(action) => perform(id, action)} />
      <Composer
        step={view?.step.type}
        busy={progress !== null}
        onSay={(text) => perform(id, { type: "say", text })}
        onStop={() => stop(id)}
      />
    </main>
  );
}
