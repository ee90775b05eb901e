import type { TableCheck } from "../types/TableCheck";

interface Props {
  check: TableCheck;
  onCorrect: (option: string) => void;
}

/** A doubt settled by a guess, with the other readings one tap away. */
export function Guess({ check, onCorrect }: Props) {
  const guessed = check.options.find((option) => option.id === check.guess);
  return (
    <section className="guess" aria-label={`A guess: ${check.question}`}>
      <p>
        {check.question} <strong>I guessed: {guessed?.label}</strong>
      </p>
      <div className="row">
        {check.options
          .filter((option) => option !== guessed)
          .map(({ id, label }) => (
            <button key={id} type="button" className="small" onClick={() => onCorrect(id)}>
              Change to: {label}
            </button>
          ))}
      </div>
    </section>
  );
}
