import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";

export default defineConfig({
  plugins: [react()],
  // The content security policy admits no fonts or scripts inlined as data.
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 1500 },
  test: { testTimeout: 60_000, environment: "jsdom", setupFiles: "src/testSetup.ts", env: { LC_ALL: "en_US.UTF-8" } },
});
