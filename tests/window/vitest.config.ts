import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { fileParallelism: false, testTimeout: 120_000, hookTimeout: 600_000, expect: { poll: { timeout: 20_000 } } },
});
