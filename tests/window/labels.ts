/** Runs in the page. Lists every chart label that is clipped or touches another, and anything wider than the card. */
export function labelFaults(): string[] {
  // A line's box is a little taller than its letters, hence the two pixels.
  const touch = (a: DOMRect, b: DOMRect) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
  const faults: string[] = [];
  if (document.querySelector(".chart-plot:not(:has(svg))")) faults.push("A chart is not drawn");
  for (const svg of document.querySelectorAll(".chart-plot svg")) {
    const title = svg.closest("figure")?.getAttribute("aria-label");
    const frame = svg.getBoundingClientRect();
    const labels = [...svg.querySelectorAll("text")]
      .filter((text) => text.textContent)
      .map((text) => ({ text: text.textContent, box: text.getBoundingClientRect() }));
    labels.forEach(({ text, box }, index) => {
      const spare = [box.left - frame.left, frame.right - box.right, box.top - frame.top, frame.bottom - box.bottom];
      if (Math.min(...spare) < -1) faults.push(`${title}: "${text}" is clipped`);
      for (const other of labels.slice(index + 1)) {
        if (touch(box, other.box)) {
          faults.push(`${title}: "${text}" overlaps "${other.text}"`);
        }
      }
    });
    for (const bar of svg.querySelectorAll("rect:not([fill-opacity])")) {
      const covered = labels.find(({ box }) => touch(box, bar.getBoundingClientRect()));
      if (covered) faults.push(`${title}: "${covered.text}" lies on a bar`);
    }
    if (svg.outerHTML.includes("NaN")) faults.push(`${title}: something has no position`);
  }
  for (const figure of document.querySelectorAll(".kpi-value.number")) {
    if (figure.scrollWidth > figure.clientWidth) faults.push(`"${figure.textContent}" is wider than its tile`);
  }
  for (const card of document.querySelectorAll(".dashboard")) {
    if (card.scrollWidth > card.clientWidth) faults.push("Something is wider than the card");
  }
  return faults;
}
