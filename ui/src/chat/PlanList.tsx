import {
  ArrowDown,
  ArrowUp,
  ChartBarDecreasing,
  ChartColumn,
  ChartLine,
  ChartNoAxesColumn,
  Hash,
  type LucideIcon,
  Play,
  Table,
  X,
} from "lucide-react";
import { useEffect } from "react";
import { warmUp } from "../charts/warmUp";
import { IconButton } from "../parts/IconButton";
import type { Action } from "../types/Action";
import type { Plan } from "../types/Plan";
import type { Shown } from "../types/Shown";
import "./plan.css";

const SHOWN: Record<Shown, { label: string; icon: LucideIcon }> = {
  overTime: { label: "Over time", icon: ChartLine },
  ranking: { label: "Ranking", icon: ChartBarDecreasing },
  oneNumber: { label: "One number", icon: Hash },
  comparison: { label: "Comparison", icon: ChartColumn },
  spread: { label: "Spread", icon: ChartNoAxesColumn },
  table: { label: "Table", icon: Table },
};

interface Props {
  plan: Plan;
  busy: boolean;
  act: (action: Action) => void;
}

export function PlanList({ plan, busy, act }: Props) {
  // While the plan is read, so that the first real chart is drawn at full speed.
  useEffect(() => {
    const timer = setTimeout(warmUp, 100);
    return () => clearTimeout(timer);
  }, []);

  const order = [...plan.items.keys()];
  const remove = (from: number) => act({ type: "arrange", items: order.toSpliced(from, 1) });
  const move = (from: number, to: number) =>
    act({ type: "arrange", items: order.toSpliced(from, 1).toSpliced(to, 0, from) });

  return (
    <section className="plan panel" aria-labelledby="plan-title" aria-busy={busy}>
      <h2 id="plan-title">The plan</h2>
      <ol className="plain-list">
        {plan.items.map(({ text, shown, tick, note }, position) => {
          const { label, icon: Icon } = SHOWN[shown];
          return (
            <li key={text} data-tick={tick}>
              <span className="plan-number">{tick === "cannot" ? "!" : position + 1}</span>
              <div className="plan-text">
                <p>{text}</p>
                {note && <p className="fine-print">{note}</p>}
              </div>
              <div className="plan-tools">
                {position > 0 && (
                  <IconButton icon={ArrowUp} label={`Move up: ${text}`} onClick={() => move(position, position - 1)} />
                )}
                {position < order.length - 1 && (
                  <IconButton
                    icon={ArrowDown}
                    label={`Move down: ${text}`}
                    onClick={() => move(position, position + 1)}
                  />
                )}
                <IconButton icon={X} label={`Remove: ${text}`} onClick={() => remove(position)} />
              </div>
              <span className="tag">
                <Icon size={12} /> {label}
              </span>
            </li>
          );
        })}
      </ol>
      <footer>
        <p className="fine-print">
          {order.length > 0
            ? "To change it, say so below, such as “drop the second one”."
            : "Tell me below what to add."}
        </p>
        <button
          type="button"
          className="primary"
          disabled={busy || order.length === 0}
          onClick={() => act({ type: "analyze" })}
        >
          <Play size={15} /> Analyze
        </button>
      </footer>
    </section>
  );
}
