import type { LucideIcon } from "lucide-react";
import { useState } from "react";
import { failureText } from "../format";
import "./workbook.css";

interface Props {
  icon: LucideIcon;
  label: string;
  onPress: () => Promise<unknown>;
}

/** Hands something to another program, and says so if there is none. */
export function OutsideButton({ icon: Icon, label, onPress }: Props) {
  const [problem, setProblem] = useState<string>();
  const press = () =>
    onPress().then(
      () => setProblem(undefined),
      (thrown) => setProblem(failureText(thrown)),
    );
  return (
    <>
      <button type="button" className="quiet small" onClick={press}>
        <Icon size={14} />
        {label}
      </button>
      {problem && (
        <p className="outside-problem" role="alert">
          {problem}
        </p>
      )}
    </>
  );
}
