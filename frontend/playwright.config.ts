import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const BROWSERS = ["chromium", "chromium-browser", "google-chrome"];
const folders = process.env.PATH?.split(delimiter) ?? [];
const installed = BROWSERS.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./e2e/support/ollama.ts",
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  // Real models answer, perhaps on a busy machine. A test waits for what it expects, and times nothing.
  timeout: 300_000,
  expect: { timeout: 90_000 },
  use: {
    viewport: { width: 1366, height: 768 },
    permissions: ["clipboard-read", "clipboard-write"],
    contextOptions: { reducedMotion: "reduce" },
    screenshot: "only-on-failure",
    launchOptions: { executablePath: installed, args: ["--disable-gpu", "--disable-quic"] },
  },
});
