import type { Session } from "../state/session";

/**
 * How many messages come before the card, or null if there is no card. It stands where its run was reported, so that
 * later questions follow it. A run that will be reported anew is shown at the end from its start.
 */
export function messagesBeforeCard({ view, action }: Session): number | null {
  if (view?.step.type !== "running" && view?.step.type !== "card") return null;
  const willBeReported = action?.type === "say" || action?.type === "analyze" || action?.type === "revise";
  if (view.step.type === "running" && willBeReported) return view.messages.length;
  return view.messages.findLastIndex((message) => message.version !== null) + 1;
}
