import { CircleAlert, Info } from "lucide-react";
import type { ReactNode } from "react";
import "./parts.css";

interface Props {
  tone: "problem" | "info";
  text: string;
  /** Buttons that say what to do about it. */
  children?: ReactNode;
}

export function Notice({ tone, text, children }: Props) {
  const Icon = tone === "problem" ? CircleAlert : Info;
  return (
    <div className={`notice notice-${tone}`} role={tone === "problem" ? "alert" : "status"}>
      <Icon size={18} />
      <p>{text}</p>
      {children && <div className="row">{children}</div>}
    </div>
  );
}
