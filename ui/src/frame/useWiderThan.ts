import { useSyncExternalStore } from "react";

function onResize(changed: () => void) {
  window.addEventListener("resize", changed);
  return () => window.removeEventListener("resize", changed);
}

export function useWiderThan(pixels: number): boolean {
  return useSyncExternalStore(onResize, () => window.innerWidth >= pixels);
}
