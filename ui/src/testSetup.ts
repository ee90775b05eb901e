/** What the charts need of a browser and jsdom lacks. */

import { afterEach } from "vitest";

if (typeof document !== "undefined") {
  afterEach((await import("@testing-library/react")).cleanup);
  globalThis.ResizeObserver = class {
    observe() {}
    unobserve() {}
    disconnect() {}
  };
  Object.defineProperty(document, "fonts", { value: { status: "loaded" } });
  Object.defineProperty(Element.prototype, "clientWidth", { value: 700 });
  HTMLCanvasElement.prototype.getContext = () => null;
}
