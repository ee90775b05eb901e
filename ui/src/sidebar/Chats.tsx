import { Plus } from "lucide-react";
import { openAnalysis, perform } from "../state/work";
import type { Chat } from "../types/Chat";
import type { View } from "../types/View";
import { Entry } from "./Entry";

const nameOf = ({ id, title }: Chat) => title ?? (id === "1" ? "First chat" : "Empty chat");

/** The open analysis's chats. A lone chat is the analysis itself, and is not listed. */
export function Chats({ view: { analysis, chats, chat: open, version } }: { view: View }) {
  const listed = chats.length > 1 ? chats : [];
  if (listed.length === 0 && version === null) return null;
  return (
    <ul className="plain-list chats" aria-label="Chats">
      {listed.map((one) => (
        <li key={one.id}>
          <Entry
            name={nameOf(one)}
            current={one.id === open}
            onOpen={() => perform(analysis, { type: "openChat", chat: one.id })}
            onRename={(title) => perform(analysis, { type: "renameChat", chat: one.id, title })}
            onTrash={() => perform(analysis, { type: "trashChat", chat: one.id })}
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

/** The chats that a search has found, in any analysis. */
export function FoundChats({ analysis, chats }: { analysis: string; chats: Chat[] }) {
  if (chats.length === 0) return null;
  const open = (chat: string) => openAnalysis(analysis).then(() => perform(analysis, { type: "openChat", chat }));
  return (
    <ul className="plain-list chats" aria-label="Chats found">
      {chats.map((chat) => (
        <li key={chat.id} className="entry">
          <button type="button" title={nameOf(chat)} onClick={() => open(chat.id)}>
            <span className="one-line">{nameOf(chat)}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}
