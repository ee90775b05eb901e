import { type ReactNode, useId } from "react";
import "./dialog.css";

interface Props {
  label: string;
  hint?: string;
  /** Draws the control, which takes this id. */
  children: (id: string) => ReactNode;
}

export function Field({ label, hint, children }: Props) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children(id)}
      {hint && <p className="fine-print">{hint}</p>}
    </div>
  );
}
