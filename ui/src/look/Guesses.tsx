/** Doubts that were settled, by a guess or by the user. The other readings are one tap away. */

import { Check } from "lucide-react";
import { WorthNote } from "../card/WorthNote";
import { query } from "../engine";
import { Disclosure } from "../parts/Disclosure";
import type { Action } from "../types/Action";
import type { TableCheck } from "../types/TableCheck";
import type { View } from "../types/View";

interface Props {
  view: View;
  act: (action: Action) => void;
}

const keyOf = ({ table, id }: TableCheck) => `${table} ${id}`;
const taken = ({ options, guess }: TableCheck) => options.find((option) => option.id === guess)?.label;
const others = ({ options, guess }: TableCheck) => options.filter((option) => option.id !== guess);
const answer = ({ table, id }: TableCheck, option: string): Action => ({ type: "answer", table, id, option });

export function Guesses({ view, act }: Props) {
  return view.guesses.map((check) => (
    <div key={keyOf(check)} className="guess">
      <p>
        {check.question} I guessed: <strong>{taken(check)}</strong>
      </p>
      <button type="button" className="small" onClick={() => act(answer(check, check.guess))}>
        <Check size={14} /> That’s right
      </button>
      <Alternatives check={check} view={view} act={act} />
    </div>
  ));
}

export function Answered({ view, act }: Props) {
  return view.answered.map((check) => (
    <Disclosure
      key={keyOf(check)}
      className="settled"
      summary={
        <span>
          You said: <strong>{taken(check)}</strong>
        </span>
      }
    >
      <div className="guess">
        <p>{check.question}</p>
        <Alternatives check={check} view={view} act={act} />
      </div>
    </Disclosure>
  ));
}

function Alternatives({ check, view: { analysis, version }, act }: Props & { check: TableCheck }) {
  const { table, id } = check;
  return others(check).map(({ id: option, label }) => (
    <div key={option} className="row guess-other">
      <button type="button" className="small" onClick={() => act(answer(check, option))}>
        Change to “{label}”
      </button>
      {version !== null && (
        <Disclosure key={version} summary="What difference would it make?">
          <WorthNote load={() => query(analysis, { type: "answerWorth", table, id, option }, "worth")} />
        </Disclosure>
      )}
    </div>
  ));
}
