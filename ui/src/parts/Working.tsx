import { LoaderCircle } from "lucide-react";
import type { Progress } from "../state/session";
import "./parts.css";

export function Working({ progress }: { progress: Progress }) {
  return (
    <div className="working" role="status">
      <LoaderCircle size={16} className="spinner" />
      <span>{progress.text}</span>
      {progress.fraction !== null && <progress value={progress.fraction} aria-label={progress.text} />}
    </div>
  );
}
