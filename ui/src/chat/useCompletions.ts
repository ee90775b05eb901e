import { useEffect, useState } from "react";
import { query } from "../engine";

const NONE = -1;
const PAUSE = 80;

/** Whole requests that the draft could become, from the file's own columns and values. */
export function useCompletions(analysis: string, draft: string) {
  const [found, setFound] = useState<string[]>([]);
  const [chosen, setChosen] = useState(NONE);

  useEffect(() => {
    setChosen(NONE);
    if (draft.trim() === "") return setFound([]);
    let wanted = true;
    const timer = setTimeout(async () => {
      // They are a convenience: if there are none to be had, sending the message says why.
      const texts = await query(analysis, { type: "complete", text: draft }, "completions").catch(() => []);
      if (wanted) setFound(texts);
    }, PAUSE);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [analysis, draft]);

  const offered = found.filter((text) => text.trim() !== draft.trim());
  return {
    offered,
    /** The position of the one picked by the arrow keys, if any. */
    chosen,
    move: (by: 1 | -1) => setChosen((Math.max(chosen, by < 0 ? 0 : NONE) + by + offered.length) % offered.length),
    dismiss: () => setFound([]),
  };
}
