import { ChevronRight } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import "./parts.css";

interface Props {
  summary: ReactNode;
  className?: string;
  /** Drawn only while open, so it may be large or fetch something. */
  children: ReactNode;
}

export function Disclosure({ summary, className = "", children }: Props) {
  const [open, setOpen] = useState(false);
  const details = useRef<HTMLDetailsElement>(null);
  // Opened at the foot of the window, it would otherwise seem to have done nothing.
  useEffect(() => {
    if (open) details.current?.scrollIntoView({ block: "nearest" });
  }, [open]);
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
