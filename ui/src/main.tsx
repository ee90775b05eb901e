import "@fontsource-variable/inter";
import "./theme.css";
import "./app.css";
import "./parts/data-table.css";

import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import { launch } from "./state/launch";
import { usePlace } from "./state/place";
import { showTheme } from "./theme";

showTheme(usePlace.getState().theme);
usePlace.subscribe(({ theme }, before) => theme !== before.theme && showTheme(theme));

// Away from text the menu offers only Back and Reload, which would cut the page off from work in progress.
document.addEventListener("contextmenu", (event) => {
  const inField = event.target instanceof Element && event.target.closest("input, textarea");
  if (!inField && document.getSelection()?.isCollapsed) event.preventDefault();
});

// Drawn only once it is known what to show, so that Home does not flash before the last analysis.
void launch().finally(() => {
  const root = document.getElementById("root");
  if (!root) return;
  createRoot(root).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
});
