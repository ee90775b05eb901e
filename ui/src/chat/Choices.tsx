import { ArrowRight } from "lucide-react";

export interface Choice {
  text: string;
  choose: () => void;
}

/** Answers to tap. */
export function Choices({ choices }: { choices: Choice[] }) {
  if (choices.length === 0) return null;
  return (
    <ul className="choices plain-list">
      {choices.map(({ text, choose }) => (
        <li key={text}>
          <button type="button" onClick={choose}>
            <span>{text}</span> <ArrowRight size={16} />
          </button>
        </li>
      ))}
    </ul>
  );
}
