/** What white and black become. */
const DARKEST = 0x1e;
const LIGHTEST = 0xeb;

/** A cell's colour for a dark page: the same hue, as dark as it was light, so text keeps its contrast with its fill. */
export function onDark(colour: string): string {
  const channels = colour
    .match(/^#(..)(..)(..)$/)
    ?.slice(1)
    .map((hex) => Number.parseInt(hex, 16));
  if (!channels) return colour;
  const [red = 0, green = 0, blue = 0] = channels;
  const brightness = 0.299 * red + 0.587 * green + 0.114 * blue;
  const shift = LIGHTEST - (brightness / 255) * (LIGHTEST - DARKEST) - brightness;
  const shifted = channels.map((channel) => Math.round(Math.min(255, Math.max(0, channel + shift))));
  return `#${shifted.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}
