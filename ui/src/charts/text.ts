/** Measures and breaks text, so that a chart makes room for its labels before it draws them. */

export const FONT_SIZE = 12;
export const LINE_HEIGHT = 15;

export interface Ruler {
  family: string;
  /** The width of the longest line. */
  width(text: string): number;
  widest(texts: string[]): number;
  /** At most `most` lines, none wider than `room`. What cannot fit is cut from the middle of the last. */
  wrap(text: string, room: number, most: number): string;
}

const graphemes = new Intl.Segmenter();
const letters = (text: string) => Array.from(graphemes.segment(text), (piece) => piece.segment);

/** A line may end after a space, hyphen, underscore or slash, or after any Chinese or Japanese character. */
export const words = (text: string) => text.split(/(?<=[ \-_/\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])/u);

export const lineCount = (text: string) => text.split("\n").length;

let canvas: CanvasRenderingContext2D | null | undefined;

export function ruler(family: string, size = FONT_SIZE, weight = 400): Ruler {
  const font = `${weight} ${size}px ${family}`;
  const lineWidth = (line: string) => {
    canvas ??= document.createElement("canvas").getContext("2d");
    if (!canvas) return line.length * size * 0.6;
    canvas.font = font;
    return canvas.measureText(line).width;
  };

  /** The largest count up to `limit`, and at least one, whose text fits. */
  const mostThatFit = (limit: number, room: number, text: (count: number) => string) => {
    let [low, high] = [1, limit];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (lineWidth(text(middle)) <= room) low = middle;
      else high = middle - 1;
    }
    return low;
  };

  const firstLine = (text: string, room: number) => {
    const whole = words(text);
    const pieces = lineWidth(whole[0]?.trimEnd() ?? "") <= room ? whole : letters(text);
    const start = (count: number) => pieces.slice(0, count).join("");
    return start(mostThatFit(pieces.length, room, (count) => start(count).trimEnd()));
  };

  // Long names often differ only at their end, so the end is kept.
  const shorten = (text: string, room: number) => {
    const all = letters(text);
    const keep = (count: number) => {
      const tail = Math.floor(count * 0.4);
      return `${all.slice(0, count - tail).join("")}…${all.slice(all.length - tail).join("")}`;
    };
    return keep(mostThatFit(all.length, room, keep));
  };

  const wrap = (text: string, room: number, most: number): string => {
    if (lineWidth(text) <= room) return text;
    if (most <= 1) return shorten(text, room);
    const line = firstLine(text, room);
    return `${line.trimEnd()}\n${wrap(text.slice(line.length), room, most - 1)}`.trimEnd();
  };

  const width = (text: string) => Math.max(...text.split("\n").map(lineWidth));
  return {
    family,
    width,
    widest: (texts) => Math.ceil(Math.max(0, ...texts.map(width))),
    wrap: (text, room, most) => wrap(text.replace(/\s+/g, " ").trim(), room, most),
  };
}
