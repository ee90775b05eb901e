import { failureText } from "../format";
import { useStore } from "./store";

export const tell = (text: string) => useStore.setState({ toast: { text, failed: false } });
export const warn = (text: string) => useStore.setState({ toast: { text, failed: true } });

/** Does something beside the conversation. Shows the sentence that it gives, or why it failed. */
export async function report(task: () => Promise<unknown>) {
  try {
    const text = await task();
    if (typeof text === "string") tell(text);
  } catch (thrown) {
    warn(failureText(thrown));
  }
}

/** For a dialog that gives the path saved to, or null if it was cancelled. */
export function reportSaving(saving: () => Promise<string | null>) {
  return report(async () => {
    const path = await saving();
    return path && `Saved to ${path}`;
  });
}
