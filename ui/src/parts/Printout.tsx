import type { ReactNode } from "react";
import "./parts.css";

/** Text as a program wrote it. */
export function Printout({ children }: { children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must reach what scrolls
    <pre className="printout" tabIndex={0}>
      {children}
    </pre>
  );
}
