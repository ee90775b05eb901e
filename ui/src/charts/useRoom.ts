import { type RefObject, useLayoutEffect, useState } from "react";
import { flushSync } from "react-dom";
import { type Ruler, ruler } from "./text";

/** The text width of an A4 or Letter page, in pixels. */
const PAPER_WIDTH = 660;
const NARROWEST = 240;

/** The element's real width and font, which change with the window, when a font arrives, and on paper. */
export function useRoom(element: RefObject<HTMLElement | null>): { width: number; ruler: Ruler } | null {
  const [room, setRoom] = useState<{ width: number; ruler: Ruler } | null>(null);

  useLayoutEffect(() => {
    const node = element.current;
    if (!node) return;
    let width = 0;
    let printing = false;
    const available = () => Math.max(NARROWEST, node.clientWidth);
    const measure = () => {
      width = printing ? PAPER_WIDTH : available();
      setRoom({ width, ruler: ruler(getComputedStyle(node).fontFamily) });
    };
    const print = (event: Event) => {
      printing = event.type === "beforeprint";
      flushSync(measure);
    };

    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("beforeprint", print, { signal });
    addEventListener("afterprint", print, { signal });
    const observer = new ResizeObserver(() => printing || available() === width || measure());
    const start = () => {
      if (signal.aborted) return;
      measure();
      if (document.fonts.status === "loading") document.fonts.ready.then(() => signal.aborted || measure());
      observer.observe(node);
    };
    // A chart that is out of sight waits until what is in sight has been painted.
    if (node.getBoundingClientRect().top > innerHeight) requestAnimationFrame(() => setTimeout(start));
    else start();
    return () => {
      listening.abort();
      observer.disconnect();
    };
  }, [element]);

  return room;
}
