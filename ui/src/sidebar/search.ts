import type { Chat } from "../types/Chat";
import type { Summary } from "../types/Summary";
import type { Transcript } from "../types/Transcript";

const plain = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export interface Found extends Summary {
  /** Its chats that hold the words. */
  chats: Chat[];
}

/** The analyses whose name, answer or one of whose chats holds every word, whatever the case and accents. */
export function search(analyses: Summary[], transcripts: Transcript[], words: string): Found[] {
  const wanted = plain(words).split(/\s+/).filter(Boolean);
  if (wanted.length === 0) return analyses.map((summary) => ({ ...summary, chats: [] }));
  const holds = (...texts: (string | null)[]) => {
    const text = plain(texts.join(" "));
    return wanted.every((word) => text.includes(word));
  };
  const saying = transcripts.filter(({ chat, text }) => holds(chat.title, text));
  return analyses.flatMap((summary) => {
    const chats = saying.filter(({ analysis }) => analysis === summary.analysis).map(({ chat }) => chat);
    return chats.length > 0 || holds(summary.name, summary.answer) ? [{ ...summary, chats }] : [];
  });
}
