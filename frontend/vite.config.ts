import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import react from "@vitejs/plugin-react";
import type { Plugin } from "vite";
import { defineConfig } from "vitest/config";

const SERVER = "http://127.0.0.1:8010";
const SERVER_PATHS = ["/api", "/health", "/mcp", "/sign-in/", "/docs", "/openapi.json"];
const SWAGGER_FILES = ["swagger-ui-bundle.js", "swagger-ui-bundle.js.LICENSE.txt", "swagger-ui.css", "LICENSE"];

/** Ships Swagger UI beside the workbench, so that /docs loads nothing from another host. */
function swaggerUi(): Plugin {
  const require = createRequire(import.meta.url);
  return {
    name: "swagger-ui",
    generateBundle() {
      for (const name of SWAGGER_FILES) {
        const source = readFileSync(require.resolve(`swagger-ui-dist/${name}`));
        this.emitFile({ type: "asset", fileName: `swagger/${name}`, source });
      }
    },
  };
}

export default defineConfig({
  plugins: [react(), swaggerUi()],
  resolve: { tsconfigPaths: true },
  build: {
    outDir: "../backend/grounded/static",
    emptyOutDir: true,
    // The content security policy admits no font from a data: URL.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 800,
    license: { fileName: "licenses.md" },
  },
  server: {
    // The server compares Origin with Host, so the proxy must leave Host as it is.
    proxy: Object.fromEntries(SERVER_PATHS.map((path) => [path, { target: SERVER, changeOrigin: false }])),
  },
  test: {
    include: ["src/**/*.test.{ts,tsx}"],
    environment: "jsdom",
    setupFiles: ["src/test/setup.ts"],
    testTimeout: 60_000,
    maxWorkers: 1,
  },
});
