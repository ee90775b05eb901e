/** A chart as a file that stands alone: with its title and note, on white, in a font that every machine has. */

import { labels, type Room, render, TEXT } from "./drawing";
import { DRAW, type DrawnForm } from "./forms";
import type { Grid } from "./grid";
import type { Palette } from "./palette";
import { LINE_HEIGHT, lineCount, ruler } from "./text";

export type PictureKind = "png" | "svg";

interface Picture {
  grid: Grid;
  form: DrawnForm;
  palette: Palette;
  caption: string;
}

const FAMILY = "Helvetica, Arial, sans-serif";
const WIDTH = 720;
const MARGIN = 24;
const TITLE_SIZE = 17;
const PNG_SCALE = 2;

/** Replaces each `var(--token)` by its light colour, whatever theme is showing. */
function paintLight(svg: SVGSVGElement) {
  const root = document.documentElement;
  const shown = root.dataset.theme;
  root.dataset.theme = "light";
  const tokens = getComputedStyle(root);
  for (const node of svg.querySelectorAll("[fill], [stroke]")) {
    for (const attribute of ["fill", "stroke"]) {
      const token = /^var\((.+)\)$/.exec(node.getAttribute(attribute) ?? "")?.[1];
      if (token) node.setAttribute(attribute, tokens.getPropertyValue(token).trim());
    }
  }
  root.dataset.theme = shown;
}

function svgText({ grid, form, palette, caption }: Picture): string {
  const room: Room = { width: WIDTH, ruler: ruler(FAMILY), palette, whole: true };
  const plot = DRAW[form](grid, room);
  const title = ruler(FAMILY, TITLE_SIZE, 700).wrap(grid.chart.title, WIDTH, 6);
  const note = room.ruler.wrap(caption, WIDTH, 8);
  const plotTop = MARGIN + lineCount(title) * TITLE_SIZE * 1.25 + 2;
  const noteTop = plotTop + plot.height + 10;
  const height = Math.ceil(noteTop + (note ? lineCount(note) * LINE_HEIGHT : 0) + MARGIN / 2);

  const corner = { textAnchor: "start", lineAnchor: "top" } as const;
  const svg = render({ ...room, width: WIDTH + 2 * MARGIN }, height, {
    marks: [
      labels([{ x: MARGIN, y: MARGIN, text: title }], { ...corner, fill: TEXT, fontSize: TITLE_SIZE, fontWeight: 700 }),
      labels([{ x: MARGIN, y: noteTop, text: note }], corner),
    ],
  });
  const part = (name: string) => document.createElementNS(svg.namespaceURI, name);
  const [name, paper, placed] = [part("title"), part("rect"), part("g")];
  name.textContent = grid.chart.title;
  for (const size of ["width", "height"]) paper.setAttribute(size, "100%");
  paper.setAttribute("fill", "var(--surface)");
  placed.setAttribute("transform", `translate(${MARGIN},${plotTop})`);
  placed.append(...plot.svg.childNodes);
  svg.prepend(name, paper, placed);
  svg.removeAttribute("aria-hidden");
  paintLight(svg);
  // XML has no way to write control characters.
  return new XMLSerializer().serializeToString(svg).replace(/[\p{Cc}\uFFFE\uFFFF]/gu, " ");
}

async function rasterise(svg: Uint8Array): Promise<Uint8Array> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new TextDecoder().decode(svg))}`;
  await image.decode();
  const canvas = document.createElement("canvas");
  // Browsers refuse a canvas much taller than this.
  const scale = Math.min(PNG_SCALE, 16_000 / image.height);
  canvas.width = image.width * scale;
  canvas.height = image.height * scale;
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = await new Promise<Blob | null>((done) => canvas.toBlob(done));
  if (!png) throw new Error("This chart is too large to save as a PNG. Save it as an SVG instead.");
  return new Uint8Array(await png.arrayBuffer());
}

export function fileName(title: string, kind: PictureKind): string {
  const plain = title.replace(/[\p{Cc}\s<>:"/\\|?*]+/gu, " ");
  return `${
    [...plain]
      .slice(0, 60)
      .join("")
      .replace(/^[ .]+|[ .]+$/g, "") || "Chart"
  }.${kind}`;
}

export async function pictureBytes(picture: Picture, kind: PictureKind): Promise<Uint8Array> {
  const svg = new TextEncoder().encode(svgText(picture));
  return kind === "svg" ? svg : rasterise(svg);
}
