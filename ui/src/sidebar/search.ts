import type { Summary } from "../types/Summary";

const plain = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** Those whose name or answer holds every word, whatever the case and accents. */
export function search(analyses: Summary[], words: string): Summary[] {
  const wanted = plain(words).split(/\s+/);
  return analyses.filter(({ name, answer }) => {
    const text = plain(`${name} ${answer ?? ""}`);
    return wanted.every((word) => text.includes(word));
  });
}
