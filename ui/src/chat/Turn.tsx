import { Notice } from "../parts/Notice";
import type { Action } from "../types/Action";
import type { Message } from "../types/Message";
import { Choices } from "./Choices";

interface Props {
  message: Message;
  latest: boolean;
  act: (action: Action) => void;
}

export function Turn({ message, latest, act }: Props) {
  if (message.from === "user") return <Said text={message.text} />;
  return (
    <article className="reply stack">
      {message.from === "problem" ? <Notice tone="problem" text={message.text} /> : <p>{message.text}</p>}
      {latest && (
        <Choices choices={message.suggestions.map((text) => ({ text, choose: () => act({ type: "say", text }) }))} />
      )}
    </article>
  );
}

export function Said({ text }: { text: string }) {
  return (
    <p className="said">
      <span className="visually-hidden">You: </span>
      {text}
    </p>
  );
}
