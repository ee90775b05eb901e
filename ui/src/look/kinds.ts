import { Calendar, CircleSlash, Hash, type LucideIcon, ToggleLeft, Type } from "lucide-react";
import type { Column } from "../types/Column";
import type { Kind } from "../types/Kind";

export const KINDS: Record<Kind, { label: string; icon: LucideIcon }> = {
  number: { label: "Number", icon: Hash },
  date: { label: "Date", icon: Calendar },
  text: { label: "Text", icon: Type },
  boolean: { label: "Yes or no", icon: ToggleLeft },
  empty: { label: "Empty", icon: CircleSlash },
};

export function kindLabel({ kind, currency, percent, hours, list }: Column): string {
  if (kind === "number" && currency) return `Money, ${currency}`;
  if (kind === "number" && percent) return "Percentage";
  if (hours) return "Duration";
  if (list) return "Lists";
  return KINDS[kind].label;
}
