import { type RefObject, useEffect } from "react";

/** Printing unrolls whatever scrolls around the card. This scrolls it back to where the user was. */
export function usePlaceKept(card: RefObject<HTMLElement | null>) {
  useEffect(() => {
    let places: [Element, number][] = [];
    const remember = () => {
      places = [];
      for (let around = card.current?.parentElement; around; around = around.parentElement) {
        places.push([around, around.scrollTop]);
      }
    };
    const restore = () =>
      requestAnimationFrame(() => {
        for (const [around, top] of places) around.scrollTo({ top, behavior: "instant" });
      });
    const listening = new AbortController();
    // Capturing, so as to come before the charts, which redraw for paper.
    addEventListener("beforeprint", remember, { signal: listening.signal, capture: true });
    addEventListener("afterprint", restore, { signal: listening.signal });
    return () => listening.abort();
  }, [card]);
}
