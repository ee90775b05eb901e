/** A `ref` for a field that the user has just asked for. */
export function focus(field: HTMLInputElement | HTMLTextAreaElement | null) {
  field?.focus();
  field?.select();
}

/** A tapped answer disappears with the focus on it, and a sidebar entry is far from what it has opened. */
export function catchFocus(element: HTMLElement | null) {
  if (document.activeElement?.matches("body, :disabled, .entry > button")) element?.focus({ preventScroll: true });
}
