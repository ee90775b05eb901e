import { ChevronRight } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import "./parts.css";

interface Props {
  summary: ReactNode;
  className?: string;
  startsOpen?: boolean;
  /** Drawn only while open, so it may be large or fetch something. */
  children: ReactNode;
}

export function Disclosure({ summary, className = "", startsOpen = false, children }: Props) {
  const [open, setOpen] = useState(startsOpen);
  const details = useRef<HTMLDetailsElement>(null);
  // Opened at the foot of the window, it would otherwise seem to have done nothing.
  useEffect(() => {
    if (open && !startsOpen) details.current?.scrollIntoView({ block: "nearest" });
  }, [open, startsOpen]);
  return (
    <details
      ref={details}
      className={`disclosure ${className}`}
      open={open}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>
        <ChevronRight size={14} /> {summary}
      </summary>
      {open && children}
    </details>
  );
}
