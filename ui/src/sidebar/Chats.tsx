import { Plus } from "lucide-react";
import { perform } from "../state/work";
import type { View } from "../types/View";
import { Entry } from "./Entry";

/** The open analysis's chats. A lone chat is the analysis itself, and is not listed. */
export function Chats({ view: { analysis, chats, chat: open, version } }: { view: View }) {
  const listed = chats.length > 1 ? chats : [];
  if (listed.length === 0 && version === null) return null;
  return (
    <ul className="plain-list chats" aria-label="Chats">
      {listed.map(({ id: chat, title }) => (
        <li key={chat}>
          <Entry
            name={title ?? `Chat ${chat}`}
            current={chat === open}
            onOpen={() => perform(analysis, { type: "openChat", chat })}
            onRename={(title) => perform(analysis, { type: "renameChat", chat, title })}
            onTrash={() => perform(analysis, { type: "trashChat", chat })}
          />
        </li>
      ))}
      <li className="entry">
        <button type="button" className="muted" onClick={() => perform(analysis, { type: "newChat" })}>
          <Plus size={14} /> New chat
        </button>
      </li>
    </ul>
  );
}
