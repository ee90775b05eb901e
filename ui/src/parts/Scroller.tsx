import type { ReactNode } from "react";
import "./scroller.css";

interface Props {
  label: string;
  className?: string;
  children: ReactNode;
}

/** A box that scrolls, by keyboard too. */
export function Scroller({ label, className = "", children }: Props) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex lint/a11y/useSemanticElements: it must take focus to scroll
    <div className={`scroller ${className}`} role="group" aria-label={label} tabIndex={0}>
      {children}
    </div>
  );
}
