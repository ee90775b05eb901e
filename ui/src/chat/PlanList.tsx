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
import { useEffect, useLayoutEffect, useRef } from "react";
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
  const move = (from: number, to: number) => {
    pressed.current = document.activeElement;
    act({ type: "arrange", items: order.toSpliced(from, 1).toSpliced(to, 0, from) });
  };

  // An item that moves in the page loses the focus, which the next press needs.
  const pressed = useRef<Element>(null);
  useLayoutEffect(() => {
    if (busy) return;
    if (pressed.current instanceof HTMLElement) pressed.current.focus();
    pressed.current = null;
  }, [busy]);

  return (
    <section className="plan panel" aria-labelledby="plan-title" aria-busy={busy}>
      <h2 id="plan-title">The plan</h2>
      <ol className="plain-list">
        {plan.items.map(({ text, shown, tick, note }, position) => {
          const { label, icon: Icon } = SHOWN[shown];
          const unanswerable = tick === "cannot" || note !== null;
          return (
            <li key={text} data-tick={unanswerable ? "cannot" : tick}>
              <span className="plan-number">{unanswerable ? "!" : position + 1}</span>
              <div className="plan-text">
                <p>{text}</p>
                {note && <p className="fine-print">{note}</p>}
              </div>
              <span className="tag" title={label}>
                <Icon size={12} /> <span className="plan-shown">{label}</span>
              </span>
              <div className="plan-tools">
                <IconButton
                  icon={ArrowUp}
                  label={`Move up: ${text}`}
                  disabled={position === 0}
                  onClick={() => move(position, position - 1)}
                />
                <IconButton
                  icon={ArrowDown}
                  label={`Move down: ${text}`}
                  disabled={position === order.length - 1}
                  onClick={() => move(position, position + 1)}
                />
                <IconButton icon={X} label={`Remove: ${text}`} onClick={() => remove(position)} />
              </div>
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
