/** A `ref` for a field that the user has just asked for. */
export function focus(field: HTMLInputElement | HTMLTextAreaElement | null) {
  field?.focus();
  field?.select();
}

/** A tapped answer disappears with the focus on it, which would strand the keyboard. */
export function catchFocus(element: HTMLElement | null) {
  if (document.activeElement?.matches("body, :disabled")) element?.focus({ preventScroll: true });
}
