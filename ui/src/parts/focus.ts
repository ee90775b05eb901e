/** A `ref` for a field that the user has just asked for. */
export function focus(field: HTMLInputElement | HTMLTextAreaElement | null) {
  field?.focus();
  field?.select();
}
