/** Which of the two sets of colours in `theme.css` is showing. */

export const THEMES = ["System", "Light", "Dark"] as const;
export type Theme = (typeof THEMES)[number];

const system = matchMedia("(prefers-color-scheme: dark)");

export function showTheme(theme: Theme) {
  const show = () => {
    const isDark = theme === "System" ? system.matches : theme === "Dark";
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
  };
  system.onchange = show;
  show();
}
