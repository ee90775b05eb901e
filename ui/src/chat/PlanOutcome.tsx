import { Check, Circle, CircleAlert, CircleDashed, type LucideIcon } from "lucide-react";
import { Disclosure } from "../parts/Disclosure";
import type { Plan } from "../types/Plan";
import type { Tick } from "../types/Tick";
import "./plan.css";

const TICKS: Record<Tick, { label: string; icon: LucideIcon }> = {
  open: { label: "Not answered", icon: Circle },
  answered: { label: "Answered", icon: Check },
  partly: { label: "Partly answered", icon: CircleDashed },
  cannot: { label: "The data cannot answer this", icon: CircleAlert },
};

/** The checklist after a run. It opens by itself when something is unanswered. */
export function PlanOutcome({ plan: { items } }: { plan: Plan }) {
  if (items.length === 0) return null;
  const answered = items.filter((item) => item.tick === "answered").length;
  const summary = `The plan: ${answered} of ${items.length} answered`;
  return (
    <Disclosure key={summary} className="plan-outcome" summary={summary} startsOpen={answered < items.length}>
      <ol className="plain-list">
        {items.map(({ text, tick, note }, position) => {
          const { label, icon: Icon } = TICKS[tick];
          return (
            <li key={position} data-tick={tick}>
              <Icon size={15} role="img" aria-label={label} />
              <p>
                {text} {tick !== "answered" && <span className="muted">· {note ?? label}</span>}
              </p>
            </li>
          );
        })}
      </ol>
    </Disclosure>
  );
}
