import { Check, Circle, CircleAlert, CircleDashed, type LucideIcon } from "lucide-react";
import { Disclosure } from "../parts/Disclosure";
import type { Plan } from "../types/Plan";
import type { PlanItem } from "../types/PlanItem";
import type { Tick } from "../types/Tick";
import "./plan.css";

const TICKS: Record<Tick, { label: string; icon: LucideIcon }> = {
  open: { label: "Not answered", icon: Circle },
  answered: { label: "Answered", icon: Check },
  partly: { label: "Partly answered", icon: CircleDashed },
  cannot: { label: "The data cannot answer this", icon: CircleAlert },
};

function Lines({ items }: { items: PlanItem[] }) {
  if (items.length === 0) return null;
  return (
    <ul className="plain-list">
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
    </ul>
  );
}

/** The checklist after a run. What was answered is folded away, and the rest stays in sight. */
export function PlanOutcome({ plan: { items } }: { plan: Plan }) {
  if (items.length === 0) return null;
  const answered = items.filter((item) => item.tick === "answered");
  return (
    <div className="plan-outcome">
      <Disclosure summary={`The plan: ${answered.length} of ${items.length} answered`}>
        <Lines items={answered} />
      </Disclosure>
      <Lines items={items.filter((item) => item.tick !== "answered")} />
    </div>
  );
}
