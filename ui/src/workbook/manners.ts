/** IronCalc expects a page to itself. These make it share one with the chat, and name its parts for screen readers. */

import type { DOMAttributes } from "react";

const GRID = ".ic-workbook-container";
const SCROLLER = ".ic-worksheet-wrapper";

/** Whether a cell is being typed into, which the model knows nothing of yet. */
export const isTyping = () => document.activeElement?.matches(".ic-editor-container textarea") ?? false;

/** Puts what is being typed into its cell. */
export function finishTyping() {
  if (isTyping()) document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
}

const fieldOutside = (element: Element | null) =>
  element instanceof HTMLElement && element.matches("input, textarea") && !element.closest("[class^=ic-]")
    ? element
    : null;

export const FOCUS: DOMAttributes<HTMLElement> = {
  // The grid takes the focus whenever it is drawn, so the rest of a message would be typed into a cell.
  onFocus({ target, relatedTarget }) {
    // It is the grid's keys that scroll.
    if (target.matches(SCROLLER)) target.closest<HTMLElement>(GRID)?.focus();
    const field = fieldOutside(relatedTarget);
    queueMicrotask(() => field?.focus({ preventScroll: true }));
  },
  // A press is the user's own move, which must not be sent back.
  onPointerDownCapture: () => fieldOutside(document.activeElement)?.blur(),
  onKeyDownCapture(event) {
    const { key, altKey, currentTarget: spreadsheet } = event;
    // Tab goes from cell to cell, so the way out is F6, as in Excel.
    if (key === "F6") spreadsheet.closest(".workbook")?.querySelector("button")?.focus();
    else if (altKey && !isTyping() && /^Arrow(Up|Down)$/.test(key)) turnSheet(spreadsheet, key === "ArrowUp" ? -1 : 1);
    else return;
    event.stopPropagation();
    event.preventDefault();
  },
};

/** IronCalc's own keys change the sheet without drawing it, so that the next edit would go to one that is not seen. */
function turnSheet(spreadsheet: HTMLElement, by: 1 | -1) {
  const tabs = [...spreadsheet.querySelectorAll<HTMLElement>(".ic-sheet-tab")];
  tabs.at((tabs.findIndex((tab) => tab.ariaCurrent === "true") + by) % tabs.length)?.click();
}

function name(root: HTMLElement) {
  const grid = root.querySelector(GRID);
  grid?.setAttribute("role", "application");
  grid?.setAttribute("aria-label", "Spreadsheet. Alt with Up or Down changes the sheet, and F6 leaves.");
  for (const field of root.querySelectorAll(".ic-editor-container textarea")) field.ariaLabel = "Contents of the cell";
  root.querySelector(SCROLLER)?.setAttribute("tabindex", "0");
  for (const anchor of root.querySelectorAll(".ic-format-menu-anchor")) anchor.removeAttribute("aria-expanded");
  // A tab may not hold a button, and each of these holds its menu's.
  for (const tab of root.querySelectorAll(".ic-sheet-tab[aria-selected]")) {
    tab.setAttribute("role", "group");
    tab.ariaCurrent = tab.ariaSelected;
    tab.removeAttribute("aria-selected");
  }
}

/** Returns the function that stops. */
export function keepNamed(root: HTMLElement): () => void {
  const observer = new MutationObserver(() => name(root));
  observer.observe(root, { subtree: true, childList: true, attributeFilter: ["aria-selected", "aria-expanded"] });
  name(root);
  return () => observer.disconnect();
}
